package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.operation.Verdicts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Answers tool calls, and turns whatever they throw into an error with a verdict. */
final class ToolCallHandler {
  private final Server.Host host;
  private final HeldSimulators simulators;
  private final SimulatorMemory memory;
  private final CancelledCalls cancelled;
  private final Secrets secrets;
  private volatile boolean closing;

  ToolCallHandler(
      Server.Host host,
      HeldSimulators simulators,
      SimulatorMemory memory,
      CancelledCalls cancelled) {
    this.host = host;
    this.simulators = simulators;
    this.memory = memory;
    this.cancelled = cancelled;
    this.secrets = new Secrets(host.secrets());
  }

  /** Never throws. One thread calls it at a time. */
  ToolResult answer(ToolCall call) {
    ToolResult result;
    try {
      call.allowInterrupt();
      result = perform(call);
    } catch (Throwable thrown) {
      call.forbidInterrupt();
      result = refuse(call, Verdicts.ofThrown(thrown, false));
    } finally {
      call.forbidInterrupt();
    }
    return result.filtered(secrets::hideIn);
  }

  private ToolResult perform(ToolCall call) throws InterruptedException {
    ToolContext.requireNotStopped(call);
    ToolArguments arguments = ToolArguments.check(call.tool(), call.arguments(), secrets);
    Tool.Body body = call.tool().plan().apply(arguments);
    ToolContext context = new ToolContext(call, arguments, host, simulators, memory, () -> closing);
    simulators.listen(context::tellProgress);
    if (call.tool().acts()) {
      // The lease brings what an earlier server could not tell of this simulator.
      call.goesTo(context.simulator().identity());
      cancelled.admit(call);
    }
    ToolResult result;
    try {
      result = body.run(context);
    } catch (Throwable thrown) {
      call.forbidInterrupt();
      result = refuse(call, Verdicts.ofThrown(thrown, call.tool().acts()));
    }
    return call.tool().acts() && result.wantsScreen() ? context.withScreen(result) : result;
  }

  /** The error, with a verdict that covers the earlier uses of every key that the call has. */
  ToolResult refuse(ToolCall call, Failure failure) {
    return ToolResult.of(underKeys(host.home(), call.arguments(), failure));
  }

  /** Keys are read without any check, even if they are numbers, so that every error covers them. */
  static Failure underKeys(Path home, JsonNode arguments, Failure failure) {
    List<String> keys = new ArrayList<>(StepsTool.keys(arguments));
    if (arguments.hasNonNull(Parameter.KEY.name())) {
      keys.add(arguments.path(Parameter.KEY.name()).asText());
    }
    Failure covered = failure;
    for (String key : keys) {
      covered = Verdicts.underKey(home, key, covered);
    }
    return covered;
  }

  /** The server is about to end, so a verdict is only waited for briefly. */
  void hurry() {
    closing = true;
  }

  void forgetViews() {
    simulators.forgetViews();
  }
}
