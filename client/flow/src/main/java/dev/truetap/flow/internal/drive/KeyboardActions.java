package dev.truetap.flow.internal.drive;

import dev.truetap.Control;
import dev.truetap.Typing;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.operation.InputOperations;

/**
 * The actions that use the keyboard. The runner's refusals of these prove nothing and would need
 * review, so each first looks whether it can work.
 */
record KeyboardActions(ScreenReader screen, FlowLedger ledger) {
  Result type(ExecutorDevice device, Task task, String text) {
    if (text.isEmpty()) {
      return Result.PASSED;
    }
    screen.awaitFocus(device);
    return ledger.send(screen.lastRead(device), task, new InputOperations.Type(Typing.of(text)));
  }

  Result pressReturn(ExecutorDevice device, Task task) {
    screen.awaitFocus(device);
    return ledger.send(
        screen.lastRead(device), task, new InputOperations.Press(Control.KEYBOARD_RETURN));
  }

  /** Never needs review: whatever was sent, the screen shows whether the step has done its job. */
  Result hide(ExecutorDevice device, Task task) {
    // The look lets a keyboard that is still sliding in arrive.
    if (screen.look(device) == ScreenReader.NO_APP) {
      return Result.PASSED;
    }
    Result result =
        ledger.send(screen.lastRead(device), task, new InputOperations.HideKeyboard(true));
    if (result.outcome() != StepOutcome.UNKNOWN) {
      return result;
    }
    return hasGone(device)
        ? result.withOutcome(StepOutcome.PASSED).and("The keyboard has gone.")
        : result.withOutcome(StepOutcome.FAILED);
  }

  private boolean hasGone(ExecutorDevice device) {
    try {
      ElementTree tree = screen.look(device);
      return tree.keyboard().isEmpty()
          && tree.hiddenApp().isEmpty()
          && !tree.snapshot().truncated();
    } catch (Failure couldNotLook) {
      return false;
    }
  }
}
