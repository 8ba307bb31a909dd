package dev.truetap.flow.internal.drive;

import dev.truetap.Touch;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Selector;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Spot;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;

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
    Selector selector = target.selector();
    Deadline deadline = screen.deadline(device, target.patience());
    screen.awaitTarget(device, selector, target.patience(), gesture.reachesPrompt());
    if (selector == null) {
      return ledger.send(
          device, task, new InputOperations.TouchScreen(target.spot(), gesture, false));
    }
    // The call may spend what is left of the patience on top of the usual timeout.
    Duration patience = deadline.remaining();
    Spot spot = target.spot().equals(Spot.CENTER) ? null : target.spot();
    return ledger.send(
        device.withTimeout(device.options().timeout().plus(patience)),
        task,
        new ElementOperations.TouchChosen(
            tree -> screen.require(tree, selector), spot, gesture, patience));
  }
}
