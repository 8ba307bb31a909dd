package dev.truetap.flow.internal.parse;

import static java.util.Objects.requireNonNull;

import dev.truetap.flow.internal.expr.ComputedTexts;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.model.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the commands of one file. A command that is refused does not hide the ones after it. */
final class StepReader {
  /** Maestro caps {@code maxRetries} here, without a word. */
  private static final int MAX_RETRIES = 3;

  /** Maestro passes over unknown keys in these commands, and refuses them in all others. */
  private static final Set<String> LENIENT =
      Set.of(
          "inputText",
          "assertTrue",
          "evalScript",
          "swipe",
          "setOrientation",
          "setDarkMode",
          "setAirplaneMode");

  /** The key of each command's own element, which may say {@code optional} for the command. */
  private static final Map<String, List<String>> ELEMENT_KEYS =
      Map.of(
          "swipe", List.of("from"),
          "scrollUntilVisible", List.of("element"),
          "extendedWaitUntil", List.of("visible", "notVisible"));

  /** What an old spelling, {@code action: NAME}, may name. */
  private static final Set<String> ACTIONS =
      Set.of("back", "hideKeyboard", "scroll", "clearKeychain", "pasteText");

  private final FlowLoader loader;
  private final Path file;
  private final @Nullable String app;

  StepReader(FlowLoader loader, Path file, @Nullable String app) {
    this.loader = loader;
    this.file = file;
    this.app = app;
  }

  /** Adds the steps of {@code list} to {@code steps}. */
  void read(Value list, @Nullable Labels outer, List<Step> steps) {
    Labels labels = new Labels(outer);
    for (Value item : list.items()) {
      if (loader.isTooLarge()) {
        return;
      }
      try {
        steps.add(step(item, labels, steps.size()));
      } catch (Refusal refusal) {
        item.problems().accept(refusal.problem());
      }
    }
  }

  private Step step(Value item, Labels labels, int index) {
    int id = loader.nextId(item.where());
    Yaml.Entry entry = nameAndValue(item);
    String name = Commands.name(entry.key());
    Optional<Command> leaf = Commands.leaf(name);
    boolean bare = item.isScalar() || (entry.value().isNothing() && standsAlone(name));
    String shortKey =
        leaf.isPresent() ? leaf.get().shortKey() : name.equals("runFlow") ? "file" : null;
    Fields fields = new Fields(item.child(name, entry.value()), bare ? null : shortKey);
    Optional<String> label = fields.get("label").map(Value::raw);
    label.ifPresent(text -> labels.add(text, index));
    boolean optional = fields.flag("optional", false) || hasOptionalElement(name, fields);
    Optional<Value> onFail = fields.get("onFail");
    Titled titled =
        leaf.isPresent()
            ? computedLeaf(leaf.get(), fields, optional)
            : block(name, fields, labels, id);
    if (LENIENT.contains(name)) {
      fields.ignoreTheRest();
    }
    fields.finish();
    boolean goesOn =
        onFail
            .filter(Value::isScalar)
            .flatMap(v -> v.oneOf("halt", "continue"))
            .filter("continue"::equals)
            .isPresent();
    return new Step(
        id,
        item.where(),
        label.orElse((name + " " + titled.subject()).strip()),
        optional || goesOn,
        onFail.filter(value -> !value.isScalar()).map(value -> edge(value, labels)).orElse(null),
        titled.body());
  }

  private static boolean hasOptionalElement(String name, Fields fields) {
    // A swipe by two points has no element, whatever it says.
    return !(name.equals("swipe") && fields.get("start").isPresent())
        && ELEMENT_KEYS.getOrDefault(name, List.of()).stream()
            .flatMap(key -> fields.get(key).stream())
            .flatMap(element -> Selectors.keyOf(element, "optional").stream())
            .anyMatch(value -> value.flag().orElse(false));
  }

  private record Titled(String subject, Step.Body body) {}

  private Path folder() {
    return requireNonNull(file.getParent());
  }

  /** Whether "name:" with nothing after it is the whole command, and not a value left out. */
  private static boolean standsAlone(String name) {
    return name.equals("eraseText")
        || name.endsWith("App")
        || name.equals("clearState")
        || name.startsWith("inputRandom");
  }

  private static Yaml.Entry nameAndValue(Value item) {
    if (item.yaml() instanceof Yaml.Scalar name && !name.text().isEmpty()) {
      return new Yaml.Entry(name, new Yaml.Scalar(name.where(), "", true));
    }
    if (!(item.yaml() instanceof Yaml.Mapping mapping) || mapping.entries().isEmpty()) {
      throw new Refusal(item.where(), "a command is expected here, such as '- tapOn: Pay'");
    }
    if (mapping.entries().size() > 1) {
      Yaml.Scalar second = mapping.entries().get(1).key();
      throw new Refusal(
          second.where(),
          "'"
              + second.text()
              + "' stands beside "
              + mapping.entries().get(0).key().text()
              + "; indent it to make it an option, or put '- ' before it to make it a command");
    }
    Yaml.Entry entry = mapping.entries().get(0);
    return entry.key().text().equals("action")
            && entry.value() instanceof Yaml.Scalar action
            && ACTIONS.contains(action.text())
        ? nameAndValue(item.child(item.name(), action))
        : entry;
  }

  private static Step.Edge edge(Value onFail, Labels labels) {
    Fields fields = new Fields(onFail, null);
    int budget = fields.integer("attempts", 1, 1000, 1);
    Step.Edge edge = labels.edgeTo(fields.require("returnTo"), budget);
    fields.finish();
    return edge;
  }

  private Titled computedLeaf(Command command, Fields fields, boolean optional) {
    Function<Fields, Titled> reader =
        keys -> leaf(command, new Command.Written(keys, optional, app, folder()));
    ComputedTexts texts = new ComputedTexts();
    Titled read = reader.apply(ComputedSteps.gathering(fields, texts));
    return new Titled(
        read.subject(),
        ComputedSteps.leaf((Step.Leaf) read.body(), fields, texts, reader.andThen(Titled::body)));
  }

  private static Titled leaf(Command command, Command.Written written) {
    Optional<Value> expect = written.fields().get("expect");
    Command.Meaning meaning = command.reader().apply(written);
    Action.Await postcondition =
        expect.map(value -> Selectors.condition(value, Patience.LOOKUP)).orElse(null);
    if (postcondition != null
        && postcondition.condition().visible() == null
        && postcondition.condition().notVisible() == null) {
      expect
          .get()
          .error("expect needs visible or notVisible: only the screen can vouch for a step");
    }
    return new Titled(meaning.subject(), new Step.Leaf(meaning.parts(), postcondition));
  }

  /** The condition of a block. */
  private static Action.Await gate(String name, Fields fields) {
    String key = name.equals("repeat") ? "while" : "when";
    return (name.equals("retry") ? Optional.<Value>empty() : fields.get(key))
        .map(value -> Selectors.condition(value, Patience.OPTIONAL))
        .orElse(new Action.Await(Condition.ALWAYS, Patience.OPTIONAL));
  }

  /** A block without its steps. */
  private static Step.Block head(String name, Fields fields, boolean keepsClipboard) {
    boolean loop = name.equals("repeat");
    Action.Await gate = gate(name, fields);
    Optional<Value> times = loop ? fields.get("times") : Optional.empty();
    boolean openEnded = loop && times.isEmpty();
    if (openEnded && fields.get("while").isEmpty()) {
      fields.owner().warn("without times or while, repeat goes on until a step fails");
    }
    int rounds =
        times
            .flatMap(value -> value.integer(0, 1_000_000))
            .orElse(openEnded ? Action.MAX_OPEN_ROUNDS + 1 : 1);
    int retries = name.equals("retry") ? retries(fields) : 0;
    if (gate.condition().never() || rounds == 0) {
      Action.Enter shut = new Action.Enter(Condition.NEVER, gate.patience(), false, false);
      return new Step.Block(shut, 1, 0, List.of(), List.of());
    }
    Action.Enter enter =
        new Action.Enter(gate.condition(), gate.patience(), keepsClipboard, openEnded);
    return new Step.Block(enter, rounds, retries, List.of(), List.of());
  }

  private Titled block(String name, Fields fields, Labels labels, int id) {
    boolean loop = name.equals("repeat");
    ComputedTexts texts = new ComputedTexts();
    Fields gathering = ComputedSteps.gathering(fields, texts);
    Action.Await gate = gate(name, gathering);
    int everyRound = texts.all().size();
    Step.Block head = head(name, gathering, false);
    Optional<Value> times = loop ? fields.get("times") : Optional.empty();
    Optional<Value> included = fields.get("file");
    Optional<Value> commands = fields.get("commands");
    Optional<Value> env = fields.get("env");
    if (included.isPresent() == commands.isPresent()) {
      throw fields.missing(
          included.isPresent() ? "file or commands, not both" : "file or commands");
    }
    String condition = gate.condition().toString();
    String subject =
        included.map(value -> value.raw() + " ").orElse("")
            + times.map(value -> value.raw() + " times ").orElse("")
            + (condition.isEmpty() ? "" : (loop ? "while " : "when ") + condition);
    // What is meant for another platform is never run here, so it need not be supported here.
    if (head.gate().condition().never()) {
      return new Titled(subject, head);
    }
    Variables variables = Variables.define(env, fields.owner().scope(), id);
    FlowLoader.Content content =
        included.isPresent()
            ? loader.include(included.get(), file, variables, app, id)
            : inline(commands.orElseThrow(), variables, labels);
    Function<Fields, Step.Body> reader = keys -> head(name, keys, content.keepsClipboard());
    return new Titled(
        subject,
        new Step.Block(
            head(name, gathering, content.keepsClipboard()).gate(),
            head.rounds(),
            head.retries(),
            content.steps(),
            content.always(),
            ComputedSteps.evaluate(fields, texts, everyRound, reader)));
  }

  private FlowLoader.Content inline(Value commands, Variables variables, Labels labels) {
    if (commands.items().isEmpty()) {
      commands.warn("commands is empty");
    }
    List<Step> steps = new ArrayList<>(ComputedSteps.defining(variables, commands.where(), loader));
    read(commands.in(variables.scope()), labels, steps);
    return new FlowLoader.Content(List.copyOf(steps), List.of(), variables.readClipboard());
  }

  private static int retries(Fields fields) {
    int asked = fields.integer("maxRetries", 0, 1_000_000, 1);
    if (asked > MAX_RETRIES) {
      fields
          .require("maxRetries")
          .warn("maxRetries counts as 3, as in Maestro; onFail with returnTo allows more");
    }
    return Math.min(asked, MAX_RETRIES);
  }

  /**
   * The labels that an edge may point to: those of the step itself, of the steps that enclose it,
   * and of the steps written before any of these in the same list. So an edge points backwards or
   * nowhere.
   */
  private static final class Labels {
    private final @Nullable Labels outer;
    private final Map<String, List<Integer>> indexes = new HashMap<>();

    Labels(@Nullable Labels outer) {
      this.outer = outer;
    }

    void add(String label, int index) {
      indexes.computeIfAbsent(label, key -> new ArrayList<>()).add(index);
    }

    Step.Edge edgeTo(Value returnTo, int budget) {
      String label = returnTo.raw();
      List<Step.Edge> edges = new ArrayList<>();
      Set<String> known = new HashSet<>();
      int up = 0;
      for (Labels level = this; level != null; level = level.outer, up++) {
        for (int index : level.indexes.getOrDefault(label, List.of())) {
          edges.add(new Step.Edge(up, index, budget));
        }
      }
      if (edges.size() == 1) {
        return edges.get(0);
      }
      if (edges.size() > 1) {
        throw new Refusal(returnTo.where(), "several earlier steps have the label '" + label + "'");
      }
      for (Labels level = this; level != null; level = level.outer) {
        known.addAll(level.indexes.keySet());
      }
      throw new Refusal(
          returnTo.where(),
          "no earlier step of this list, or of one around it, has the label '"
              + label
              + "'"
              + Spelling.suggestion(label, known, "; returnTo points backwards only"));
    }
  }
}
