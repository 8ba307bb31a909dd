package dev.truetap.mcp.internal;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.trace.TraceEvent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * What the body of a tool works with.
 *
 * @param arguments those of the call, or of one of its steps
 * @param closing whether the server is about to end
 */
record ToolContext(
    ToolCall call,
    ToolArguments arguments,
    Server.Host host,
    HeldSimulators simulators,
    SimulatorMemory memory,
    BooleanSupplier closing) {
  private static final Duration LAST_CHANCE = Duration.ofSeconds(3);

  static void requireNotStopped(ToolCall call) {
    if (call.stopped()) {
      throw Failure.of(Row.INTERRUPTED_BEFORE_SEND, "The call was stopped before it was sent.");
    }
  }

  ToolContext forStep(ToolArguments step) {
    return new ToolContext(call, step, host, simulators, memory, closing);
  }

  /** The simulator that the call names. */
  Optional<String> deviceName() {
    return Optional.ofNullable(call.arguments().path(Parameter.DEVICE.name()).textValue());
  }

  HeldSimulator simulator() {
    return Failure.guard(() -> simulators.lease(deviceName()));
  }

  /** The device, with the call's app and deadline. */
  ExecutorDevice device() {
    ExecutorDevice device = simulator().device();
    device = arguments.text(Parameter.BUNDLE_ID).map(device::withApp).orElse(device);
    Optional<Duration> timeout = arguments.millis(Parameter.TIMEOUT);
    return timeout.isPresent()
        ? device.withTimeout(timeout.get())
        : device.withPatience(host.patience());
  }

  void tellProgress(TraceEvent event) {
    if (event instanceof TraceEvent.Notice || event instanceof TraceEvent.Restart) {
      call.progress(event.text());
    }
  }

  /** Performs an action that a cancellation stops, unless it has been sent. */
  ToolResult act(Function<Device, Receipt> action) {
    return ToolResult.of(underKey(action)).wantingScreen(true);
  }

  /**
   * Performs a change that goes through {@code simctl}. That keeps no journal, so once it has begun
   * it is left to finish: cutting it short would lose its verdict for good.
   */
  ToolResult change(Function<Device, Receipt> action) {
    device().uptime();
    call.forbidInterrupt();
    try {
      requireNotStopped(call);
      return ToolResult.of(underKey(action));
    } finally {
      call.allowInterrupt();
    }
  }

  /** Every action has a key, if only the server's own, by which its verdict can be found later. */
  private Receipt underKey(Function<Device, Receipt> action) {
    Optional<String> given = arguments.text(Parameter.KEY);
    String key = given.orElseGet(() -> "mcp-" + Digests.random(8));
    ExecutorDevice device = device().withKey(key);
    device = arguments.text(Parameter.POSTCONDITION).map(device::withPostcondition).orElse(device);
    String simulator = simulator().identity();
    Optional<String> earlierApp = given.flatMap(used -> memory.appOf(simulator, used));
    if (earlierApp.isPresent() && !arguments.has(Parameter.BUNDLE_ID)) {
      device = device.withApp(earlierApp.get());
      if (!simulator().hasTurned()) {
        simulator().turnTo(earlierApp.get());
      }
    }
    boolean firstUse = given.isPresent() && earlierApp.isEmpty();
    if (firstUse) {
      memory.setApp(simulator, key, device.options().app());
    }
    try {
      return action.apply(device);
    } catch (Failure failure) {
      // With the agent's key, any other doubt may be about another call that has used it.
      boolean ownDoubt =
          failure.is(Row.INTERRUPTED_AFTER_WRITE)
              || (given.isEmpty() && failure.dispatched() == Dispatched.UNKNOWN);
      if (call.stopped() && ownDoubt) {
        return verdictOfStoppedCall(device, key, failure);
      }
      if (given.isPresent()
          && failure.dispatched() == Dispatched.NO
          && !failure.is(Row.LEDGER_KEY_REUSED)) {
        memory.setApp(simulator, key, null);
      }
      throw failure;
    }
  }

  /** Asks how a call that was cut short has ended, while the runner's journal can still tell. */
  private Receipt verdictOfStoppedCall(ExecutorDevice device, String key, Failure cutShort) {
    call.forbidInterrupt();
    boolean onlyAsked =
        cutShort.details().attempts().stream().allMatch(one -> one.command().equals("status"));
    // Short tries, so that the end of the server need not wait for a whole deadline.
    Deadline limit = Deadline.after(simulator().device().options().timeout());
    while (true) {
      Deadline half = Deadline.after(LAST_CHANCE.dividedBy(2));
      try {
        Receipt done =
            device
                .withTimeout(LAST_CHANCE)
                .settle(key)
                .orElseThrow(
                    () -> Failure.of(Row.INTERRUPTED_BEFORE_SEND, "It was not performed."));
        return new Receipt(
            done.dispatched(),
            done.steps(),
            onlyAsked,
            null,
            done.data(),
            List.of(),
            done.warnings());
      } catch (Failure outcome) {
        // A doubt that came early is the runner's last word.
        boolean stillRunning = outcome.dispatched() == Dispatched.UNKNOWN && half.expired();
        if (!stillRunning || limit.expired() || closing.getAsBoolean()) {
          throw outcome;
        }
      }
    }
  }

  /** Adds the settled screen. Nothing that goes wrong here changes the action's verdict. */
  ToolResult withScreen(ToolResult result) {
    Optional<String> wanted = arguments.text(Parameter.SCREEN);
    if (call.stopped() || wanted.equals(Optional.of("none"))) {
      return result;
    }
    try {
      ScreenViews.Screen screen =
          simulator().views().afterAction(simulator().device(), wanted, !call.stateless());
      return result.withScreen(screen, describe(screen));
    } catch (InterruptedException | RuntimeException e) {
      String why =
          "No screen. "
              + (e instanceof ScreenViews.NoScreenException
                  ? e.getMessage()
                  : Failure.from(e).what());
      return result.withScreen(Map.of("text", why), why);
    }
  }

  private String describe(ScreenViews.Screen screen) {
    return (screen.diff() ? "Changes on the screen" : "The screen")
        + (Boolean.FALSE.equals(screen.settled()) ? ", which is still changing" : "")
        + ":\n"
        + named(screen);
  }

  /** A stateless client gets a difference only by naming the view that it has. */
  String named(ScreenViews.Screen screen) {
    return screen.text() + (call.stateless() ? "\n(view " + screen.view() + ")" : "");
  }
}
