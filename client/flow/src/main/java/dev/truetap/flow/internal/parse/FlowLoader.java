package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Listing;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.model.Step;
import dev.truetap.flow.internal.model.Where;
import dev.truetap.internal.io.Digests;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a flow and all that it includes. It needs no device, finds all problems in one pass, and
 * takes bounded time and memory whatever the files hold.
 */
public final class FlowLoader {
  private static final int MAX_STEPS = 100_000;
  private static final int MAX_INCLUDE_DEPTH = 20;
  private static final int MAX_PROBLEMS = 500;
  private static final List<String> HEADER_KEYS =
      List.of("appId", "name", "tags", "env", "properties", "onFlowStart", "onFlowComplete");

  private final Path main;
  private final Map<String, String> given;
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final Map<String, Optional<String>> variablesRead = new TreeMap<>();
  private final Map<Path, SourceFile> sources = new LinkedHashMap<>();
  private final List<Path> including = new ArrayList<>();
  private String name;
  private @Nullable List<String> tags;
  private final Map<String, String> properties = new LinkedHashMap<>();
  private boolean lacksApp;
  private @Nullable String app;
  private int steps;
  private long weight;
  private boolean tooLarge;

  /** The steps of a file or of an inline list. */
  record Content(List<Step> steps, List<Step> always, boolean keepsClipboard) {
    static final Content NONE = new Content(List.of(), List.of(), false);
  }

  private FlowLoader(Path main, Map<String, String> given) {
    this.main = main.toAbsolutePath();
    this.given = given;
    this.name = stem(main);
  }

  /** Loads {@code file} with the variables that {@code -e} gave. */
  public static Loaded load(Path file, Map<String, String> variables) {
    return new FlowLoader(file, variables).load();
  }

  private Loaded load() {
    Where top = new Where(shown(main), 1);
    int id = nextId(top);
    Content content = Content.NONE;
    try {
      content =
          file(main, new Variables(Scope.of(this::outside, given::containsKey), false), null, id);
    } catch (Refusal refusal) {
      report(refusal.problem());
    }
    List<Problem> found =
        problems.stream()
            .sorted(
                Comparator.comparing((Problem p) -> !p.where().file().equals(top.file()))
                    .thenComparing(p -> p.where().file())
                    .thenComparingInt(p -> p.where().line()))
            .toList();
    if (found.stream().anyMatch(problem -> problem.kind() != Problem.Kind.WARNING)) {
      return new Loaded(main, name, lacksApp, Optional.empty(), Optional.ofNullable(tags), found);
    }
    Step root = group(id, top, name, content);
    Listing listing = new Listing(tags == null ? List.of() : tags, properties, Listing.Order.FREE);
    Flow flow =
        new Flow(
            main,
            name,
            app,
            root,
            digest(root),
            variablesRead,
            unread(root),
            Set.of(),
            typed(root),
            listing);
    return new Loaded(main, name, lacksApp, Optional.of(flow), Optional.ofNullable(tags), found);
  }

  private @Nullable String outside(String variable) {
    if (variable.equals("MAESTRO_FILENAME")) {
      return stem(main);
    }
    String value = given.get(variable);
    variablesRead.put(variable, Optional.ofNullable(value));
    return value;
  }

  /** Leaves out Maestro's own settings, whose values are words such as {@code true}. */
  private Map<String, String> unread(Step root) {
    if (root.withDescendants()
        .flatMap(step -> step.actions().stream())
        .noneMatch(Action.Execute.class::isInstance)) {
      return Map.of();
    }
    Map<String, String> unread = new TreeMap<>(given);
    unread.keySet().removeIf(key -> variablesRead.containsKey(key) || key.startsWith("MAESTRO_"));
    return unread;
  }

  private void report(Problem problem) {
    if (problems.size() < MAX_PROBLEMS) {
      problems.add(problem);
    } else if (problem.kind() != Problem.Kind.WARNING) {
      giveUp(problem.where(), "there are more problems; only " + MAX_PROBLEMS + " are listed");
    }
  }

  private void giveUp(Where where, String why) {
    if (!tooLarge) {
      problems.add(new Problem(Problem.Kind.ERROR, where, why));
    }
    tooLarge = true;
  }

  boolean isTooLarge() {
    return tooLarge;
  }

  int nextId(Where where) {
    if (steps > MAX_STEPS) {
      giveUp(where, "with its sub-flows written out, the flow has over " + MAX_STEPS + " steps");
    }
    return steps++;
  }

  /** Reads the file that {@code reference} names, relative to the file {@code from}. */
  Content include(Value reference, Path from, Variables variables, @Nullable String outer, int id) {
    Optional<String> written = reference.fixed();
    if (written.isEmpty()) {
      return Content.NONE;
    }
    Path path;
    try {
      path = from.resolveSibling(written.get()).toRealPath();
    } catch (IOException | InvalidPathException e) {
      throw new Refusal(
          reference.where(),
          "there is no file '"
              + reference.raw()
              + "'; a path is relative to the file that names it");
    }
    if (including.contains(path)) {
      List<Path> cycle = including.subList(including.indexOf(path), including.size());
      throw new Refusal(
          reference.where(),
          Stream.concat(cycle.stream(), Stream.of(path))
              .map(FlowLoader::shown)
              .collect(Collectors.joining(" -> ", "flows include each other: ", "")));
    }
    if (including.size() > MAX_INCLUDE_DEPTH) {
      throw new Refusal(reference.where(), "flows are nested over " + MAX_INCLUDE_DEPTH + " deep");
    }
    return file(path, variables, outer, id);
  }

  private Content file(Path path, Variables outer, @Nullable String outerApp, int id) {
    SourceFile source = sources.computeIfAbsent(path, key -> SourceFile.read(key, shown(key)));
    FlowDocument document = FlowDocument.of(source, shown(path), this::warn);
    weight += source.weight();
    if (weight > 2L * YamlReader.MAX_WEIGHT) {
      giveUp(document.commands().where(), "with its sub-flows written out, the flow is too large");
    }
    Value top = new Value("the header", document.header(), outer.scope(), this::report);
    Fields header = new Fields(top, null);
    Variables variables = outer.and(header.get("env"), id);
    Scope scope = variables.scope();
    String fileApp =
        header.get("appId").flatMap(v -> AppCommands.bundleId(v.in(scope))).orElse(outerApp);
    if (including.isEmpty()) {
      describe(header, fileApp, scope);
    }
    checkOtherKeys(header);
    StepReader reader = new StepReader(this, path, fileApp);
    including.add(real(path));
    List<Step> body = new ArrayList<>(ComputedSteps.defining(variables, top.where(), this));
    body.addAll(hook(header, "onFlowStart", reader, scope));
    reader.read(top.child("commands", document.commands()).in(scope), null, body);
    List<Step> always = hook(header, "onFlowComplete", reader, scope);
    including.remove(including.size() - 1);
    return new Content(List.copyOf(body), always, variables.readClipboard());
  }

  private void describe(Fields header, @Nullable String fileApp, Scope scope) {
    app = fileApp;
    lacksApp = header.get("appId").isEmpty() && header.get("url").isEmpty();
    for (Value property :
        header
            .get("properties")
            .filter(v -> v.yaml() instanceof Yaml.Mapping)
            .map(Value::entries)
            .orElse(List.of())) {
      if (property.yaml() instanceof Yaml.Scalar written) {
        // A property only labels a report, so one that has no value yet stays as it is written.
        Value lenient = new Value(property.name(), written, scope, problem -> {});
        properties.put(property.name(), lenient.fixed().orElse(written.text()));
      }
    }
    name = header.get("name").filter(v -> !v.yaml().isNothing()).map(Value::raw).orElse(name);
    tags = header.get("tags").map(Value::items).orElse(List.of()).stream().map(Value::raw).toList();
    for (Value entry : header.get("env").map(Value::entries).orElse(List.of())) {
      String variable = entry.name();
      if (given.containsKey(variable) && !variablesRead.containsKey(variable)) {
        warn(
            entry.where(),
            "env hides -e %s, as in Maestro; for a default, write ${%s || 'default'}"
                .formatted(variable, variable));
      }
    }
  }

  /** Maestro accepts any other key, so a slip in a known one is only a warning. */
  private void checkOtherKeys(Fields header) {
    if (header.get("appId").isEmpty()) {
      header.refuse("url", "this is a flow for a web browser");
    }
    HEADER_KEYS.forEach(header::get);
    header.noteSlips(HEADER_KEYS, "the header key");
  }

  private void warn(Where where, String message) {
    report(new Problem(Problem.Kind.WARNING, where, message));
  }

  private List<Step> hook(Fields header, String key, StepReader reader, Scope scope) {
    Optional<Value> commands = header.get(key).filter(value -> !value.items().isEmpty());
    if (commands.isEmpty()) {
      return List.of();
    }
    Where where = commands.get().where();
    int id = nextId(where);
    List<Step> read = new ArrayList<>();
    reader.read(commands.get().in(scope), null, read);
    return List.of(group(id, where, key, new Content(List.copyOf(read), List.of(), false)));
  }

  private static Step group(int id, Where where, String title, Content content) {
    Action.Enter open =
        new Action.Enter(Condition.ALWAYS, Patience.OPTIONAL, content.keepsClipboard(), false);
    return new Step(
        id,
        where,
        title,
        false,
        null,
        new Step.Block(open, 1, 0, content.steps(), content.always()));
  }

  private static Set<String> typed(Step root) {
    Set<String> typed = new HashSet<>();
    root.withDescendants()
        .flatMap(step -> step.actions().stream())
        .forEach(
            action -> {
              if (action instanceof Action.Type type) {
                type.text().fixed().ifPresent(typed::add);
              } else if (action instanceof Action.SetClipboard set) {
                set.text().fixed().ifPresent(typed::add);
              }
            });
    return typed;
  }

  private String digest(Step root) {
    Stream<String> scripts =
        root.withDescendants()
            .flatMap(step -> step.actions().stream())
            .filter(Action.RunScript.class::isInstance)
            .map(action -> ((Action.RunScript) action).script().source())
            .distinct();
    return Digests.sha256(
        Stream.concat(sources.values().stream().map(SourceFile::text), scripts)
            .collect(Collectors.joining("\0")));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }

  /** A file's name without its extension. */
  public static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?i)\\.ya?ml$", "");
  }

  /** A path as messages give it: relative if it lies under the working directory. */
  public static String shown(Path path) {
    Path here = Path.of("").toAbsolutePath();
    Path absolute = path.toAbsolutePath().normalize();
    return (absolute.startsWith(here) && !absolute.equals(here)
            ? here.relativize(absolute)
            : absolute)
        .toString();
  }

  /**
   * The two halves of a flow file.
   *
   * @param header empty if the file has none
   */
  private record FlowDocument(Yaml header, Yaml.Sequence commands) {
    static FlowDocument of(SourceFile source, String shownAs, BiConsumer<Where, String> warn) {
      Where top = new Where(shownAs, 1);
      Deque<Yaml> rest = new ArrayDeque<>(source.documents());
      Yaml header =
          rest.peek() instanceof Yaml.Mapping ? rest.remove() : new Yaml.Mapping(top, List.of());
      Yaml commands = rest.poll();
      if (commands == null) {
        throw new Refusal(
            top, "the file has no commands; they follow the header and a line with ---");
      }
      if (!(commands instanceof Yaml.Sequence sequence)) {
        throw new Refusal(commands.where(), "the commands must be a list: begin each with '- '");
      }
      if (sequence.items().isEmpty()) {
        warn.accept(sequence.where(), "the list of commands is empty");
      }
      if (!rest.isEmpty()) {
        warn.accept(
            rest.remove().where(),
            "a file holds one flow: what follows a second --- is never run, as in Maestro");
      }
      return new FlowDocument(header, sequence);
    }
  }
}
