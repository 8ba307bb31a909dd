package dev.truetap.conformance.bench;

import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The benchmark. A full run fails if a figure misses its target; a quick one judges none. */
public final class BenchCheck implements Check {
  @Override
  public String name() {
    return "bench";
  }

  @Override
  public String summary() {
    return "Speed, as ratios within one run. Needs --size full. -Drows=tap,decode picks rows.";
  }

  /** The rows by name, in the order in which they run. */
  static Map<String, Measurement> rows(Path archive) {
    Map<String, Measurement> rows = new LinkedHashMap<>();
    rows.put("tap", new HealthyTap(false));
    rows.put("traced", new HealthyTap(true));
    rows.put("decode", new Decoding());
    rows.put("lost", new LostReply());
    rows.put("dropped", new DroppedRequest());
    rows.put("hung", new HungReply());
    rows.put("dead", new DeadRunner());
    rows.put("process", new WholeProcess(archive));
    rows.put("flow", new FlowStart(archive, null));
    rows.put("click", new WebDriverClick());
    rows.put("snapshots", new FlowSnapshots());
    rows.put("many", new ManySimulators());
    rows.put("grid", new GridFlows());
    return rows;
  }

  @Override
  public Result run(Context context) throws Exception {
    Path built = Harness.file("client/cli/target/truetap.tar.gz");
    Path archive = Path.of(context.option("archive", built.toString()));
    Map<String, Measurement> rows = rows(archive);
    String earlier = context.option("earlier", "");
    if (!earlier.isEmpty()) {
      rows.put("flow", new FlowStart(archive, Path.of(earlier)));
    }
    Set<String> wanted =
        new LinkedHashSet<>(
            List.of(context.option("rows", String.join(",", rows.keySet())).split(",", -1)));
    for (String name : wanted) {
      if (!rows.containsKey(name)) {
        String error =
            "There is no row \""
                + name
                + "\". The rows are "
                + String.join(", ", rows.keySet())
                + ".";
        return new Result(false, error, Map.of("error", error));
      }
    }
    boolean full = context.size(0, 1) > 0;
    BenchSetup setup = new BenchSetup(context.folder(), full, context.seed());
    List<Figure> figures = new ArrayList<>();
    for (String name : wanted) {
      context.say(name);
      List<Figure> measured = Objects.requireNonNull(rows.get(name)).measure(setup);
      if (full) {
        context.say("\n" + Figure.table(measured)); // A later row may fail, many minutes on.
      }
      figures.addAll(measured);
    }
    return full ? judged(figures) : unjudged(figures);
  }

  static Result judged(List<Figure> figures) {
    String machine =
        String.format(
            Locale.ROOT,
            "Java %s, %s %s, %d processors",
            Runtime.version(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.getRuntime().availableProcessors());
    return new Result(
        figures.stream().noneMatch(Figure::missed),
        Figure.table(figures) + "\n" + machine,
        figures);
  }

  /** Figures from a cold JVM and a handful of samples would only mislead. */
  private static Result unjudged(List<Figure> figures) {
    return new Result(
        true,
        "All " + figures.size() + " figures can be measured. For their values, add --size full.",
        List.of());
  }
}
