package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.expr.ExpressionException;
import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.flow.internal.expr.Script;
import dev.truetap.flow.internal.expr.ScriptEngine.RandomKind;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.model.Where;
import dev.truetap.flow.internal.parse.Command.Meaning;
import dev.truetap.flow.internal.parse.Command.Written;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The commands that run JavaScript or make up text. */
final class ScriptCommands {
  private static final int USUAL_LENGTH = 8;

  /** The most digits that Datafaker, and so Maestro, can make a number of. */
  private static final int MAX_DIGITS = 18;

  static final List<Command> ALL =
      List.of(
          new Command("runScript", "file", ScriptCommands::run),
          new Command("evalScript", "script", ScriptCommands::evaluate),
          sized("inputRandomText", RandomKind.TEXT, 10_000),
          sized("inputRandomNumber", RandomKind.NUMBER, MAX_DIGITS),
          random("inputRandomEmail", RandomKind.EMAIL),
          random("inputRandomPersonName", RandomKind.PERSON_NAME),
          random("inputRandomCityName", RandomKind.CITY_NAME),
          random("inputRandomCountryName", RandomKind.COUNTRY_NAME),
          random("inputRandomColorName", RandomKind.COLOR_NAME));

  private ScriptCommands() {}

  private static Meaning run(Written written) {
    Fields fields = written.fields();
    Scope scope = fields.owner().scope();
    List<Action> parts = new ArrayList<>();
    Optional<Action.Await> when =
        fields.get("when").map(value -> Selectors.condition(value, Patience.OPTIONAL));
    when.ifPresent(w -> parts.add(new Action.Enter(w.condition(), w.patience(), false, false)));
    Optional<Value> env = fields.get("env");
    Duration limit = fields.millis("timeout", Action.Scripted.LIMIT.toMillis());
    Value file = fields.require("file").in(scope.computing(null));
    // What is meant for another platform is never run here, so its file need not be here.
    if (when.filter(w -> w.condition().never()).isEmpty()) {
      Scope inner = Variables.define(env, scope, Clipboard.LATEST).scope();
      file.fixed()
          .map(name -> script(file, written.folder(), name))
          .ifPresent(script -> parts.add(new Action.RunScript(script, inner, limit)));
    }
    return new Meaning(file.raw() + when.map(w -> " when " + w.condition()).orElse(""), parts);
  }

  private static Script script(Value reference, Path folder, String name) {
    try {
      return reference.scope().script(folder.resolve(name).normalize(), at -> read(reference, at));
    } catch (InvalidPathException e) {
      throw noFile(reference);
    }
  }

  private static Script read(Value reference, Path path) {
    if (!Files.isRegularFile(path)) {
      throw noFile(reference);
    }
    String shown = FlowLoader.shown(path);
    String source = SourceFile.readText(path, shown);
    try {
      reference
          .scope()
          .check(source)
          .map(e -> new Problem(Problem.Kind.ERROR, new Where(shown, e.line()), e.message()))
          .ifPresent(reference.problems());
    } catch (ExpressionException e) {
      reference.error(String.valueOf(e.getMessage()));
    }
    return new Script(source, shown, path.getParent());
  }

  private static Refusal noFile(Value reference) {
    return new Refusal(
        reference.where(),
        "there is no script '"
            + reference.raw()
            + "'; a path is relative to the flow that names it");
  }

  /** Computing the text is all that the command does. */
  private static Meaning evaluate(Written written) {
    Value script = written.fields().require("script");
    Text text = script.condition();
    if (!script.raw().contains("${")) {
      String message = "evalScript does nothing without ${…} around its JavaScript, as in Maestro";
      script.problems().accept(new Problem(Problem.Kind.WARNING, script.where(), message));
    }
    return Meaning.of(text, new Action.Nothing());
  }

  private static Command sized(String name, RandomKind kind, int most) {
    return new Command(
        name,
        "length",
        written -> {
          Scope early = written.fields().owner().scope().computing(null);
          int length =
              written
                  .fields()
                  .get("length")
                  .flatMap(value -> value.in(early).integer(-99_999, most))
                  .orElse(0);
          return typing(written, kind, length > 0 ? length : USUAL_LENGTH);
        });
  }

  private static Command random(String name, RandomKind kind) {
    return new Command(name, null, written -> typing(written, kind, 0));
  }

  private static Meaning typing(Written written, RandomKind kind, int length) {
    return Meaning.of("", new Action.Type(written.fields().owner().scope().random(kind, length)));
  }
}
