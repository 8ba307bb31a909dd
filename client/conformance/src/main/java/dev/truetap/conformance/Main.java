package dev.truetap.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code client/conformance/run}. Results go to stdout and progress to stderr. */
@Command(
    name = "client/conformance/run",
    description = "Runs the named checks, or else those marked with *. Exits 0 if all pass.",
    sortOptions = false)
public final class Main implements Callable<Integer> {
  private static final int REPORT_VERSION = 1;

  private final List<Check> checks;
  private final PrintWriter out;
  private final PrintWriter err;

  @Parameters(paramLabel = "CHECK", description = "See below.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--size", description = "quick (the default), full, or a count.")
  private String size = "quick";

  @Option(names = "--seed", description = "The first seed (default: 1).")
  private long seed = 1;

  @Option(names = "--json", paramLabel = "FILE", description = "Also writes the results there.")
  private @Nullable Path json;

  @Option(names = "-D", paramLabel = "NAME=VALUE", description = "An option of one check.")
  private Map<String, String> options = new HashMap<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  record Finding(String check, boolean passed, long seconds, Object data) {}

  record Findings(int version, boolean passed, String size, long seed, List<Finding> checks) {}

  private Main(List<Check> checks, PrintWriter out, PrintWriter err) {
    this.checks = checks;
    this.out = out;
    this.err = err;
  }

  public static void main(String[] arguments) {
    System.exit(
        run(
            Checks.all(),
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  static int run(List<Check> checks, PrintWriter out, PrintWriter err, String... arguments) {
    CommandLine line = new CommandLine(new Main(checks, out, err)).setOut(out).setErr(err);
    line.getCommandSpec()
        .usageMessage()
        .width(100)
        .footerHeading("%nChecks:%n")
        .footer(checks.stream().map(Main::helpLine).toArray(String[]::new));
    return line.execute(arguments);
  }

  private static String helpLine(Check check) {
    String mark = check.byDefault() ? "*" : " ";
    return String.format("%s %-12s %s", mark, check.name(), check.summary().replace("%", "%%"));
  }

  @Override
  public Integer call() throws IOException {
    Optional<String> mistake = takeOperands().or(this::mistake);
    if (mistake.isPresent()) {
      err.println(mistake.get() + " See --help.");
      return 2;
    }
    List<Finding> findings = new ArrayList<>();
    for (Check check : checks) {
      if (names.isEmpty() ? check.byDefault() : names.contains(check.name())) {
        findings.add(perform(check));
      }
    }
    boolean passed = findings.stream().allMatch(Finding::passed);
    if (json != null) {
      Findings all = new Findings(REPORT_VERSION, passed, size, seed, findings);
      Json.mapper().writerWithDefaultPrettyPrinter().writeValue(json.toFile(), all);
    }
    return passed ? 0 : 1;
  }

  /** Moves each folder from among the names to the options. Says which is missing, if one is. */
  private Optional<String> takeOperands() {
    for (Check check : checks) {
      int next = names.indexOf(check.name()) + 1;
      if (next > 0 && check.operand().isPresent()) {
        if (next == names.size() || !new File(names.get(next)).isDirectory()) {
          return Optional.of(check.name() + " must be followed by a folder that exists.");
        }
        options.put(check.operand().get(), names.remove(next));
      }
    }
    return Optional.empty();
  }

  private Optional<String> mistake() {
    if (!size.matches("quick|full|[1-9][0-9]{0,8}")) {
      return Optional.of("--size must be quick, full or a count above 0, but is " + size + ".");
    }
    if (json != null && (Files.isDirectory(json) || !Files.isWritable(PrivateFiles.parent(json)))) {
      return Optional.of("--json must name a file that can be written, but is " + json + ".");
    }
    return names.stream()
        .filter(name -> checks.stream().noneMatch(check -> check.name().equals(name)))
        .findFirst()
        .map(name -> "There is no check named " + name + ".");
  }

  private Finding perform(Check check) throws IOException {
    Path folder = Files.createTempDirectory("truetap-" + check.name() + "-");
    Context context =
        new Context(check.name(), new Context.Settings(size, seed, options), folder, err::println);
    context.say("started");
    long began = System.nanoTime();
    Result result;
    try {
      result = check.run(context);
    } catch (Exception | AssertionError e) {
      e.printStackTrace(err);
      result = new Result(false, "It could not be run: " + e, Map.of("error", e.toString()));
    }
    long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began);
    out.println(result.text().stripTrailing());
    if (result.passed()) {
      Folders.delete(folder);
      out.printf("%s: passed in %d s%n%n", check.name(), seconds);
    } else {
      out.printf("%s: FAILED in %d s; its files are in %s%n%n", check.name(), seconds, folder);
    }
    return new Finding(check.name(), result.passed(), seconds, result.data());
  }
}
