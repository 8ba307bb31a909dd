package dev.truetap.flow.internal.drive;

import dev.truetap.Dispatched;
import dev.truetap.Touch;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Spot;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Taps and swipes. The flow's selector chooses the element, and the core decides whether and where
 * it can be touched, and looks again if the runner restarts before the touch.
 */
record TouchActions(ScreenReader screen, FlowLedger ledger) {
  private static final Duration LONG_PRESS = Duration.ofSeconds(3);

  Result tap(ExecutorDevice device, Task task, Action.Tap tap) {
    Touch.Kind kind = Touch.Kind.valueOf(tap.touch().name());
    Duration hold = kind == Touch.Kind.LONG_PRESS ? LONG_PRESS : Duration.ZERO;
    return touch(device, task, tap.aim(), new Gesture.Taps(kind, tap.count(), hold, tap.gap()));
  }

  Result swipe(ExecutorDevice device, Task task, Action.Swipe swipe) {
    return touch(
        device,
        task,
        swipe.start(),
        new Gesture.Swipe(swipe.end(), swipe.direction(), swipe.duration()));
  }

  private Result touch(ExecutorDevice device, Task task, Action.Aim target, Gesture gesture) {
    FlowSelector selector = target.selector();
    Deadline deadline = screen.deadline(device, target.patience());
    Spot spot = target.spot().equals(Spot.CENTER) ? null : target.spot();
    Optional<Result> quick =
        selector == null ? Optional.empty() : touchIfStill(device, task, selector, spot, gesture);
    if (quick.isPresent()) {
      return quick.get();
    }
    screen.awaitTarget(device, selector, target.patience(), gesture.reachesPrompt());
    ExecutorDevice front = screen.lastRead(device);
    if (selector == null) {
      return ledger.send(
          front, task, new InputOperations.TouchScreen(target.spot(), gesture, false));
    }
    // The call may spend what is left of the patience on top of the usual timeout.
    Duration patience = deadline.remaining();
    return ledger.send(
        front.withTimeout(front.options().timeout().plus(patience)),
        task,
        new ElementOperations.TouchChosen(
            tree -> screen.require(tree, selector), spot, gesture, patience));
  }

  /**
   * The core reads the screen once to aim. If that read agrees with the one before it, the screen
   * is calm, and no further read is needed. Empty if nothing was sent and the step must wait.
   */
  private Optional<Result> touchIfStill(
      ExecutorDevice device,
      Task task,
      FlowSelector selector,
      @Nullable Spot spot,
      Gesture gesture) {
    ElementTree seen = screen.glimpse(device).orElse(null);
    if (seen == null || screen.find(seen, selector).isEmpty()) {
      return Optional.empty();
    }
    AtomicBoolean chosen = new AtomicBoolean();
    Aiming.Chooser ifUnchanged =
        tree -> {
          if (!tree.snapshot().equals(seen.snapshot())) {
            throw Failure.of(Row.ELEMENT_STALE_REF, "The screen is still changing.");
          }
          chosen.set(true);
          return screen.require(tree, selector);
        };
    Result result =
        ledger.send(
            screen.lastRead(device),
            task,
            new ElementOperations.TouchChosen(ifUnchanged, spot, gesture, Duration.ZERO));
    boolean mayPass =
        String.valueOf(result.contractRow()).startsWith("element.")
            || (!chosen.get() && result.outcome() == StepOutcome.FAILED);
    return result.dispatched() == Dispatched.NO && mayPass ? Optional.empty() : Optional.of(result);
  }
}
