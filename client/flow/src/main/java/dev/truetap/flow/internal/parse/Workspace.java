package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.flow.internal.model.Where;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The flow files that a path stands for. As in Maestro, a folder means the flows directly in it, so
 * that shared sub-flows can live below, unless its {@code config.yaml} lists others.
 *
 * @param includeTags from {@code config.yaml}
 * @param excludeTags from {@code config.yaml}
 */
public record Workspace(
    List<Path> files,
    List<String> includeTags,
    List<String> excludeTags,
    Sequence sequence,
    List<Problem> problems) {
  /**
   * The {@code executionOrder}.
   *
   * @param names of the flows that run first, one after another
   */
  public record Sequence(List<String> names, boolean continueOnFailure, Where where) {
    static final Sequence NONE = new Sequence(List.of(), true, new Where("", 0));
  }

  /** A file that holds nothing but these keys is a workspace's settings, whatever its name. */
  private static final List<String> CONFIG_KEYS =
      List.of(
          "flows",
          "includeTags",
          "excludeTags",
          "executionOrder",
          "baselineBranch",
          "notifications",
          "disableRetries",
          "platform",
          "testOutputDir");

  private static final Pattern YAML = Pattern.compile("(?i)[^.].*\\.ya?ml");
  private static final Pattern CONFIG = Pattern.compile("config\\.ya?ml");

  /**
   * The flows to run.
   *
   * @param configFile the settings to use in place of a folder's {@code config.yaml}
   */
  public static Workspace of(Path path, @Nullable Path configFile) {
    List<Problem> problems = new ArrayList<>();
    try {
      Optional<Path> file = Optional.ofNullable(configFile).or(() -> ownConfig(path));
      Fields config = config(file.orElse(null), problems::add);
      List<Value> globs = config.get("flows").map(Value::items).orElse(List.of());
      return new Workspace(
          Files.isDirectory(path) ? flowsIn(path, globs, file.orElse(null)) : List.of(path),
          words(config, "includeTags"),
          words(config, "excludeTags"),
          config.get("executionOrder").map(Workspace::sequence).orElse(Sequence.NONE),
          problems);
    } catch (Refusal refusal) {
      problems.add(refusal.problem());
    } catch (IOException | UncheckedIOException e) {
      problems.add(new Problem(Problem.Kind.ERROR, whole(path), "the folder cannot be read: " + e));
    }
    return new Workspace(List.of(), List.of(), List.of(), Sequence.NONE, problems);
  }

  private static Where whole(Path path) {
    return new Where(FlowLoader.shown(path), 0);
  }

  private static List<Path> flowsIn(Path folder, List<Value> globs, @Nullable Path config)
      throws IOException {
    if (!globs.isEmpty() && globs.stream().allMatch(glob -> glob.raw().startsWith("!"))) {
      throw new Refusal(
          globs.get(0).where(),
          "flows only excludes, so nothing would run; put - \"*\" before these patterns");
    }
    Predicate<Path> listed = listed(globs);
    List<Path> files = new ArrayList<>();
    for (Path file : yamlFiles(folder, globs.isEmpty() ? 1 : Integer.MAX_VALUE)) {
      if (listed.test(folder.relativize(file))
          && !holdsSettings(file)
          && !(config != null && Files.exists(file) && Files.isSameFile(file, config))) {
        files.add(file);
      }
    }
    if (files.isEmpty()) {
      throw globs.isEmpty()
          ? new Refusal(
              whole(folder),
              "no flow here; sub-folders count only if config.yaml lists them under flows")
          : new Refusal(globs.get(0).where(), "no flow file matches these patterns");
    }
    return files;
  }

  /** Whether a file is a workspace's settings and not a flow, by its name or by what it holds. */
  public static boolean holdsSettings(Path file) {
    try {
      if (CONFIG.matcher(String.valueOf(file.getFileName())).matches()) {
        return true;
      }
      List<Yaml> documents = SourceFile.read(file, FlowLoader.shown(file)).documents();
      return documents.size() == 1
          && documents.get(0) instanceof Yaml.Mapping mapping
          && mapping.entries().stream().allMatch(entry -> CONFIG_KEYS.contains(entry.key().text()));
    } catch (Refusal reportedWhenItIsLoaded) {
      return false;
    }
  }

  private static Optional<Path> ownConfig(Path folder) {
    return Stream.of("config.yaml", "config.yml")
        .map(folder::resolve)
        .filter(Files::exists)
        .findFirst();
  }

  private static Fields config(@Nullable Path file, Consumer<Problem> problems) {
    Yaml yaml =
        Stream.ofNullable(file)
            .flatMap(any -> SourceFile.read(any, FlowLoader.shown(any)).documents().stream())
            .findFirst()
            .orElse(new Yaml.Mapping(new Where("", 0), List.of()));
    if (!(yaml instanceof Yaml.Mapping)) {
      throw new Refusal(
          yaml.where(), "a workspace's settings are keys and values, such as flows: [\"*\"]");
    }
    Fields config =
        new Fields(new Value("the settings", yaml, Scope.of(name -> null), problems), null);
    CONFIG_KEYS.forEach(config::get);
    config.noteSlips(CONFIG_KEYS, "the key");
    return config;
  }

  private static Sequence sequence(Value order) {
    Fields fields = new Fields(order, null);
    Sequence sequence =
        new Sequence(
            words(fields, "flowsOrder").stream().distinct().toList(),
            fields.flag("continueOnFailure", true),
            order.where());
    fields.finish();
    return sequence;
  }

  private static List<String> words(Fields config, String key) {
    return config.get(key).map(Value::items).orElse(List.of()).stream().map(Value::raw).toList();
  }

  private static List<Path> yamlFiles(Path folder, int depth) throws IOException {
    Path real = folder.toRealPath();
    try (Stream<Path> paths = Files.walk(real, depth)) {
      return paths
          .filter(path -> YAML.matcher(String.valueOf(path.getFileName())).matches())
          .filter(path -> !Files.isDirectory(path))
          .map(path -> folder.resolve(real.relativize(path)))
          .sorted()
          .toList();
    }
  }

  private static Predicate<Path> listed(List<Value> globs) {
    List<PathMatcher> wanted = new ArrayList<>();
    List<PathMatcher> unwanted = new ArrayList<>();
    for (Value glob : globs) {
      String pattern = glob.raw();
      try {
        (pattern.startsWith("!") ? unwanted : wanted)
            .add(
                FileSystems.getDefault()
                    .getPathMatcher("glob:" + pattern.replaceFirst("^!?(\\./)?", "")));
      } catch (PatternSyntaxException e) {
        glob.error("'" + pattern + "' is not a valid glob: " + e.getDescription());
      }
    }
    return path ->
        (wanted.isEmpty() || wanted.stream().anyMatch(matcher -> matcher.matches(path)))
            && unwanted.stream().noneMatch(matcher -> matcher.matches(path));
  }
}
