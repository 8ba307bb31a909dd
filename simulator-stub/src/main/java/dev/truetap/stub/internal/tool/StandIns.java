package dev.truetap.stub.internal.tool;

import com.dd.plist.NSDictionary;
import dev.truetap.stub.internal.device.DeviceFolder;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.device.StubFolder;
import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.fault.FaultScript;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.WholeFiles;
import dev.truetap.stub.internal.runner.Runner;
import dev.truetap.stub.internal.runner.RunnerLog;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;

/** What the stand-in scripts ask of Java, for one device. Each method returns an exit status. */
public record StandIns(StubFolder stub, String udid, PrintStream out, PrintStream err) {
  /** Runs the runner that an xctestrun file configures. */
  public int runner(Path xctestrun, String starter) throws IOException {
    RunnerLog log = new RunnerLog(out);
    NSDictionary environment = PropertyLists.testEnvironment(xctestrun);
    String port = PropertyLists.text(environment, "AGENT_DEVICE_RUNNER_PORT");
    String token = PropertyLists.text(environment, "AGENT_DEVICE_RUNNER_TOKEN");
    int number = port.matches("[0-9]{1,5}") ? Integer.parseInt(port) : 0;
    if (number < 1 || number > 65_535 || !Runner.isToken(token)) {
      log.event("LISTENER_CONFIGURATION_MISSING");
      return 1;
    }
    // Whoever ended xcodebuild this early may have looked for its runner before there was one.
    if (ProcessHandle.of(Long.parseLong(starter)).isEmpty()) {
      return 1;
    }
    return new Runner(stub, udid, token, starter, log).run(number) ? 0 : 1;
  }

  /** Runs a runner in this process, in place of the device's last one. */
  public int serve(int port, String token) throws IOException, InterruptedException {
    String pid = Long.toString(ProcessHandle.current().pid());
    ProcessBuilder adopt =
        new ProcessBuilder(stub.root().resolve("bin/xcrun").toString(), "stub-adopt", udid, pid);
    int status = adopt.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor();
    return status == 0 && new Runner(stub, udid, token, "", new RunnerLog(out)).run(port) ? 0 : 1;
  }

  public int simctl(String command, List<String> arguments) throws IOException {
    // Read before the device is locked, since the writer may be slow.
    boolean piped = arguments.contains("-") && List.of("push", "location").contains(command);
    byte[] input = piped ? System.in.readNBytes(WholeFiles.MAX_GIVEN + 1) : new byte[0];
    if (input.length > WholeFiles.MAX_GIVEN) {
      throw new BadInputException("is larger than 16 MiB").in("stdin");
    }
    DeviceFolder folder = stub.device(udid);
    try (Simulator device = new Simulator(folder, stub.bundleId());
        FaultScript script = new FaultScript(folder, device, null, err::println)) {
      // A reset that was asked for earlier must not undo this later.
      script.refresh();
      Simctl.Outcome outcome =
          device.change("", () -> new Simctl(stub, device, input).run(command, arguments));
      if (command.equals("pbpaste")) {
        out.print(outcome.text());
        out.flush();
      } else if (!outcome.text().isEmpty()) {
        (outcome.status() == 0 ? out : err).println(outcome.text());
      }
      return outcome.status();
    }
  }

  /** Uses up a tool's fault, and prints its line, phase, action, exit status, seconds and text. */
  public int fault(String tool, String command) throws IOException {
    DeviceFolder folder = stub.device(udid);
    try (Simulator device = new Simulator(folder, stub.bundleId());
        FaultScript script = new FaultScript(folder, device, null, err::println)) {
      Fault fault = script.forTool(tool, command);
      if (fault != null) {
        boolean simctl = tool.equals("simctl");
        int usual = simctl ? 1 : 65;
        out.println(
            String.join(
                " ",
                "fault",
                Integer.toString(fault.line()),
                simctl && !fault.isBeforeEffect() ? "after" : "before",
                Fault.word(fault.action()),
                Integer.toString(fault.status() == 0 ? usual : fault.status()),
                fault.millis() < 0
                    ? "forever"
                    : BigDecimal.valueOf(fault.millis(), 3).toPlainString(),
                fault.action() == Fault.Action.VERSION ? fault.body() : ""));
      }
      return 0;
    }
  }
}
