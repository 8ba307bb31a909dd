package dev.truetap.conformance.contract;

import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs the drivers from the command line; {@code -Drow=TEXT} picks the rows that hold that text.
 */
public final class ContractCheck implements Check {
  /** The drivers' results, and the rows and drivers that lack each other. */
  record Report(List<ContractRun.Result> rows, List<String> gaps) {}

  @Override
  public String name() {
    return "contract";
  }

  @Override
  public String summary() {
    return "Provokes every row of the contract against the stub (-Drow=TEXT picks some)";
  }

  @Override
  public boolean byDefault() {
    return true;
  }

  @Override
  public Result run(Context context) throws InterruptedException {
    String wanted = context.option("row", "");
    List<Driver> drivers =
        ContractRun.drivers().stream()
            .filter(driver -> driver.row().id().contains(wanted))
            .toList();
    List<String> gaps = ContractRun.gaps(ContractRun.drivers());
    if (drivers.isEmpty()) {
      return new Result(false, "No row holds \"" + wanted + "\".", new Report(List.of(), gaps));
    }
    AtomicInteger done = new AtomicInteger();
    List<ContractRun.Result> results =
        ContractRun.run(
                drivers,
                context.folder(),
                result -> context.progress(done.incrementAndGet(), drivers.size()))
            .stream()
            .sorted(Comparator.comparing(ContractRun.Result::row))
            .toList();
    long passed = results.stream().filter(ContractRun.Result::passed).count();
    List<String> text =
        new ArrayList<>(results.stream().map(ContractRun.Result::toString).toList());
    text.addAll(gaps);
    text.add(passed + " of " + results.size() + " drivers passed.");
    return new Result(
        passed == results.size() && gaps.isEmpty(),
        String.join("\n", text),
        new Report(results, gaps));
  }
}
