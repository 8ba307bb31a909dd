package dev.truetap.conformance.tape;

import dev.truetap.Device;
import dev.truetap.Target;
import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.contract.ContractRun;
import dev.truetap.internal.contract.Row;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.run.LiveRunner;
import dev.truetap.tape.internal.run.Recording;
import dev.truetap.tape.internal.serve.LoopbackServer;
import dev.truetap.tape.internal.serve.Recorder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the contract's drivers that need only the wire through the recording proxy. */
public final class ProxyContractCheck implements Check {
  private record Outcome(int rows, List<String> moreCautious, List<String> failures) {}

  @Override
  public String name() {
    return "tape-contract";
  }

  @Override
  public String summary() {
    return "The contract's wire rows through the recording proxy: the same verdict, or unknown.";
  }

  @Override
  public Result run(Context context) throws InterruptedException {
    List<ContractRun.Result> rows =
        ContractRun.through(ProxyContractCheck::record, context.folder(), row -> {});
    List<String> failures =
        rows.stream().filter(row -> !row.passed()).map(String::valueOf).toList();
    List<String> cautious =
        rows.stream()
            .filter(row -> row.passed() && row.dispatched() != new Row(row.row()).dispatched())
            .map(ContractRun.Result::row)
            .toList();
    String text =
        rows.stream().map(row -> row + "\n").collect(Collectors.joining())
            + (rows.size() - failures.size())
            + " of "
            + rows.size()
            + " rows hold through the proxy. More cautious than without it: "
            + cautious
            + ".";
    return new Result(
        !rows.isEmpty() && failures.isEmpty(), text, new Outcome(rows.size(), cautious, failures));
  }

  private static ContractRun.Detour.Passage record(Device live, Target target, Path folder) {
    Path path = folder.resolve("driver.tape");
    LiveRunner runner = LiveRunner.behind(live, target);
    TapeWriter writer = Recording.start(path, runner, true);
    LoopbackServer server = LoopbackServer.start(new Recorder(runner.relay(), writer));
    return new ContractRun.Detour.Passage(
        ProxiedDevice.target(server),
        () -> {
          server.close();
          runner.close();
          writer.close();
          try (Tape tape = Tape.open(path)) {
            if (server.failure().isPresent() || tape.entries().isEmpty()) {
              throw new AssertionError(
                  "The driver was not recorded", server.failure().orElse(null));
            }
          }
        });
  }
}
