package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.parse.Command.Meaning;
import dev.truetap.flow.internal.parse.Command.Written;
import dev.truetap.internal.operation.Spot;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The commands that get a verdict from the screen, a program or a person. */
final class CheckCommands {
  static final List<Command> ALL =
      List.of(
          new Command("assertVisible", "text", w -> visibility(w, true)),
          new Command("assertNotVisible", "text", w -> visibility(w, false)),
          new Command("assertTrue", "condition", CheckCommands::truth),
          new Command("extendedWaitUntil", null, CheckCommands::waitUntil),
          new Command("waitForAnimationToEnd", null, CheckCommands::still),
          new Command("takeScreenshot", "path", CheckCommands::screenshot),
          new Command("assertScreenshot", "path", CheckCommands::compare),
          new Command("copyTextFrom", "text", CheckCommands::copy),
          new Command("setClipboard", "text", CheckCommands::setClipboard),
          new Command("runCommand", "command", CheckCommands::execute),
          new Command("confirm", "question", CheckCommands::confirm));

  private CheckCommands() {}

  private static Meaning visibility(Written written, boolean visible) {
    Patience patience = Selectors.patience(written.fields(), Patience.LOOKUP);
    FlowSelector selector = Selectors.required(written.fields());
    Condition condition =
        new Condition(false, null, visible ? selector : null, visible ? null : selector);
    return Meaning.of(selector, new Action.Await(condition, patience));
  }

  private static Meaning truth(Written written) {
    Text truth = written.fields().require("condition").condition();
    return Meaning.of(
        truth, new Action.Await(new Condition(false, truth, null, null), Patience.LOOKUP));
  }

  private static Meaning waitUntil(Written written) {
    Fields fields = written.fields();
    Duration limit = fields.millis("timeout", Patience.LOOKUP.limit().toMillis());
    Condition condition =
        new Condition(
            false,
            null,
            written.element("visible").orElse(null),
            written.element("notVisible").orElse(null));
    if (condition.equals(Condition.ALWAYS)) {
      throw fields.missing("visible or notVisible");
    }
    return Meaning.of(condition, new Action.Await(condition, new Patience(limit, true)));
  }

  private static Meaning still(Written written) {
    return Meaning.of("", new Action.AwaitStill(written.fields().millis("timeout", 15_000)));
  }

  private static Meaning screenshot(Written written) {

    Text name = written.fields().require("path").text();
    return Meaning.of(name, new Action.TakeScreenshot(name, crop(written)));
  }

  private static Meaning compare(Written written) {
    Fields fields = written.fields();
    double percent = fields.get("thresholdPercentage").flatMap(v -> v.decimal(0, 100)).orElse(95.0);
    Text reference = fields.require("path").text();
    return Meaning.of(
        reference,
        new Action.CompareScreenshot(reference, written.folder(), crop(written), percent));
  }

  private static Action.Aim crop(Written written) {
    FlowSelector element = written.fields().get("cropOn").map(Selectors::nested).orElse(null);
    return new Action.Aim(element, Spot.CENTER, written.patience());
  }

  private static Meaning copy(Written written) {
    Patience patience = written.patience();
    FlowSelector selector = Selectors.required(written.fields());
    return Meaning.of(selector, new Action.Copy(selector, patience));
  }

  private static Meaning setClipboard(Written written) {
    return Meaning.of("", new Action.SetClipboard(written.fields().require("text").text()));
  }

  private static Meaning execute(Written written) {
    Fields fields = written.fields();
    Map<String, Text> environment = new LinkedHashMap<>();
    for (Value entry : fields.get("env").map(Value::entries).orElse(List.of())) {
      if (!Scope.isName(entry.name())) {
        entry.error("'" + entry.name() + "' cannot be the name of a variable");
      }
      environment.put(entry.name(), entry.text());
    }
    Duration limit = fields.millis("timeout", 60_000);
    boolean readOnly = fields.flag("readOnly", false);
    Value words = fields.require("command");
    List<Text> command = words.items().stream().map(Value::text).toList();
    if (command.isEmpty()) {
      throw fields.missing("a command");
    }
    if (words.isScalar() && words.raw().contains(" ")) {
      words.error("no shell splits the command; write it as a list: command: [program, argument]");
    }
    Integer slot = fields.get("output").map(CheckCommands::outputSlot).orElse(null);
    return Meaning.of(
        command.get(0),
        new Action.Execute(command, environment, written.folder(), limit, readOnly, slot));
  }

  private static int outputSlot(Value output) {
    String name = output.raw();
    if (!Scope.isName(name) || name.startsWith("MAESTRO_")) {
      throw new Refusal(
          output.where(), "output must be the name of a variable of your own, such as TOKEN");
    }
    int slot = output.scope().lateVariable(name);
    if (!output.scope().computing(null).text("${" + name + "}").readsClipboard()) {
      output.error("an env defines " + name + ", and would hide the output; choose another name");
    }
    return slot;
  }

  private static Meaning confirm(Written written) {
    Text question = written.fields().require("question").text();
    return Meaning.of("\"" + question + "\"", new Action.Ask(question));
  }
}
