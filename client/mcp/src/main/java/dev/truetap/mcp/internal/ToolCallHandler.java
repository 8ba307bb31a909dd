package dev.truetap.mcp.internal;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.Verdicts;
import dev.truetap.internal.trace.TraceRecorder;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers tool calls on the server's one device, and turns whatever they throw into an error with a
 * verdict.
 */
final class ToolCallHandler implements AutoCloseable {
  private static final Duration SETTLE_TIMEOUT = Duration.ofSeconds(3);

  private final Server.Host host;
  private volatile @Nullable Device device;
  private @Nullable String app;
  private Consumer<String> progress = message -> {};

  ToolCallHandler(Server.Host host) {
    this.host = host;
  }

  /** Never throws. One thread calls it at a time. */
  CallToolResult answer(Tool tool, @Nullable Map<String, Object> given, Consumer<String> listener) {
    // The key is read before any check, even if it is a number, so that every error covers its
    // earlier uses.
    Optional<String> key =
        Optional.ofNullable(given).map(all -> all.get(Parameter.KEY.name())).map(Object::toString);
    progress = listener;
    try {
      return perform(tool, given == null ? Map.of() : given);
    } catch (Failure failure) {
      // Any other doubt may be about another call that has used the key.
      if (Thread.interrupted() && failure.is(Row.INTERRUPTED_AFTER_WRITE) && key.isPresent()) {
        return settle(key.get(), failure);
      }
      return ToolResults.of(
          key.map(used -> Verdicts.underKey(host.home(), used, failure)).orElse(failure));
    }
  }

  private CallToolResult perform(Tool tool, Map<String, Object> given) {
    if (Thread.currentThread().isInterrupted()) {
      throw Failure.of(Row.INTERRUPTED_BEFORE_SEND, "The server is closing.");
    }
    ToolArguments arguments =
        Failure.guard(() -> ToolArguments.check(tool, Json.mapper().valueToTree(given)));
    Device view = Failure.guard(() -> view(arguments));
    String before = app;
    // The tools that follow are about the app that was named, even if its launch is in doubt.
    arguments.text(Parameter.BUNDLE_ID).ifPresent(named -> app = named);
    try {
      return tool.body().apply(view, arguments);
    } catch (Failure failure) {
      app = failure.dispatched() == Dispatched.NO ? before : app;
      throw failure;
    } catch (Throwable unexpected) {
      throw Verdicts.ofThrown(unexpected, tool.mutating());
    }
  }

  private Device view(ToolArguments arguments) {
    Device view = open();
    String bundleId = arguments.text(Parameter.BUNDLE_ID).orElse(app);
    view = bundleId == null ? view : view.withApp(bundleId);
    view = arguments.text(Parameter.KEY).map(view::withKey).orElse(view);
    view = arguments.millis(Parameter.TIMEOUT).map(view::withTimeout).orElse(view);
    return arguments.text(Parameter.POSTCONDITION).map(view::withPostcondition).orElse(view);
  }

  /** Not before the first call: a client starts its servers long before a simulator is booted. */
  private Device open() {
    Device opened = device;
    if (opened == null) {
      opened =
          host.device()
              .get()
              .keepRunning(false)
              .listener(TraceRecorder.progress(line -> progress.accept(line), false))
              .open();
      device = opened;
    }
    return opened;
  }

  /** Asks how a call that was cut short has ended, while the runner's journal can still tell. */
  private CallToolResult settle(String key, Failure cutShort) {
    boolean onlyAsked =
        cutShort.details().attempts().stream().allMatch(one -> one.command().equals("status"));
    try {
      return ExecutorDevice.of(open())
          .withTimeout(SETTLE_TIMEOUT)
          .settle(key)
          .map(
              done ->
                  new Receipt(
                      done.dispatched(), done.steps(), onlyAsked, null, done.data(), List.of()))
          .map(ToolResults::of)
          .orElseGet(() -> ToolResults.of(cutShort));
    } catch (Failure outcome) {
      host.notes()
          .accept(
              "The cancelled call with key " + key + " has dispatched: " + outcome.dispatched());
      return ToolResults.of(outcome);
    }
  }

  @Override
  public void close() {
    try {
      Optional.ofNullable(device).ifPresent(Device::close);
    } catch (RuntimeException e) {
      host.notes().accept("warning: " + Failure.from(e).what());
    }
  }
}
