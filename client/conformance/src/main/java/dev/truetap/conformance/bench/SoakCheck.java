package dev.truetap.conformance.bench;

import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import java.io.IOException;
import java.util.Map;

/** The soak. It fails on a doubled tap, an untrue verdict or a leak. */
public final class SoakCheck implements Check {
  private static final int FULL_CALLS = 100_000;

  @Override
  public String name() {
    return "soak";
  }

  @Override
  public String summary() {
    return "100,000 calls with faults and restarts leak nothing. Needs --size full.";
  }

  @Override
  public Result run(Context context) throws IOException {
    int calls = context.size(2_000, FULL_CALLS);
    if (calls > VerdictCounts.MOST_CALLS) {
      String error = "A soak can have " + VerdictCounts.MOST_CALLS + " calls at most.";
      return new Result(false, error, Map.of("error", error));
    }
    Soak soak = Soak.of(calls);
    Soak.Report report =
        soak.run(
            new BenchSetup(context.folder(), true, context.seed()),
            lap -> context.progress(lap, soak.laps()));
    // A shorter run is still loading classes when it ends.
    return calls < FULL_CALLS
        ? new Result(
            report.sound(), report.text() + "\nGrowth is judged only with --size full.", report)
        : new Result(report.sound() && report.flat(), report.text(), report);
  }
}
