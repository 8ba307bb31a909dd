package dev.truetap.internal.export;

import dev.truetap.Control;
import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.ElementChecks;
import dev.truetap.internal.element.StableSelector;
import dev.truetap.internal.export.RecordedStep.Kind;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.CallOptions;
import dev.truetap.internal.operation.Catalogue;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Executor;
import dev.truetap.internal.operation.ForwardingExecutor;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.SimulatorOperations;
import dev.truetap.internal.text.ReceiptText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An executor that notes each action that was performed and each check that held.
 *
 * <p>Before an action it looks at the screen once more, to name the element for another run. That
 * look is left out where the selector is one id and nothing is typed.
 */
public final class StepRecorder implements ForwardingExecutor {
  private static final Set<Kind> GESTURES =
      Set.of(Kind.TAP, Kind.DOUBLE_TAP, Kind.LONG_PRESS, Kind.SWIPE, Kind.SCROLL, Kind.DRAG);
  private static final Set<String> GESTURE_COMMANDS = Set.of("tap", "longPress", "drag", "scroll");

  private final Executor inner;
  private final Function<Secret, Optional<String>> variables;
  private final Consumer<RecordedStep> steps;

  /** The step of a call that was interrupted, until its key is settled. */
  private @Nullable RecordedStep interrupted;

  /** The function gives the name of the variable that a text came from, if it is secret. */
  public StepRecorder(
      Executor inner, Function<Secret, Optional<String>> variables, Consumer<RecordedStep> steps) {
    this.inner = inner;
    this.variables = variables;
    this.steps = steps;
  }

  /** The device's settings, on this executor. */
  public ExecutorDevice around(ExecutorDevice device) {
    return new ExecutorDevice(this, device.options());
  }

  @Override
  public <R> R run(Operation<R> operation, CallOptions options) {
    if (operation instanceof Operation.Mutation mutation) {
      return mutate(operation, new Describer(options, isFirstUse(options)), mutation);
    }
    R result = inner.run(operation, options);
    Describer describer = new Describer(options, true);
    if (operation instanceof ElementOperations.Expect expect) {
      steps.accept(describer.check(expect));
    } else if (operation instanceof ElementOperations.WaitFor wait) {
      steps.accept(
          describer.check(
              new ElementOperations.Expect(
                  wait.selector(), ElementChecks.Kind.VISIBLE, null, null)));
    }
    return result;
  }

  private <R> R mutate(Operation<R> operation, Describer describer, Operation.Mutation mutation) {
    flush();
    RecordedStep before = describer.before(mutation);
    R result;
    try {
      result = inner.run(operation, describer.options);
    } catch (Failure failure) {
      if (describer.looks && failure.is(Row.INTERRUPTED_AFTER_WRITE)) {
        interrupted = before;
      } else if (describer.looks
          && failure.dispatched() != Dispatched.NO
          && before.kind() != Kind.SCROLL_INTO_VIEW) {
        steps.accept(provesWhole(failure, before) ? before : before.doubted());
      }
      throw failure;
    }
    if (result instanceof Receipt receipt && !receipt.replayed()) {
      steps.accept(describer.after(mutation, receipt).orElse(before));
    }
    return result;
  }

  /**
   * Whether only the reply to a step's one gesture is lost. Any other failure with {@code
   * dispatched: yes} may have left the step half done, as between the tap and the text of a fill.
   */
  private static boolean provesWhole(Failure failure, RecordedStep step) {
    return (failure.is(Row.LOG_COMPLETED)
            || failure.is(Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY))
        && GESTURES.contains(step.kind())
        && GESTURE_COMMANDS.contains(String.valueOf(failure.details().command()));
  }

  /** A key that has been used only replays. A look could then cost the runner its journal. */
  private boolean isFirstUse(CallOptions options) {
    return inner.refuse(Failure.badInput(""), options).dispatched() == Dispatched.NO;
  }

  /** Records a step that was interrupted and never settled as one in doubt. */
  public void flush() {
    if (interrupted != null) {
      steps.accept(interrupted.doubted());
      interrupted = null;
    }
  }

  @Override
  public Optional<Receipt> settle(String key, CallOptions options) {
    RecordedStep step = interrupted;
    try {
      Optional<Receipt> receipt = inner.settle(key, options);
      interrupted = null;
      if (step != null && receipt.isPresent()) {
        steps.accept(step);
      }
      return receipt;
    } catch (Failure failure) {
      interrupted = failure.dispatched() == Dispatched.NO ? null : step;
      if (step != null && provesWhole(failure, step)) {
        interrupted = null;
        steps.accept(step);
      }
      throw failure;
    }
  }

  /** Makes the steps of one call. */
  private final class Describer {
    private final CallOptions options;
    private final boolean looks;

    Describer(CallOptions options, boolean looks) {
      this.options = options;
      this.looks = looks;
    }

    RecordedStep before(Operation.Mutation mutation) {
      return onElement(mutation)
          .or(() -> onScreen(mutation))
          .or(() -> onApp(mutation))
          .orElseGet(() -> RecordedStep.other(Catalogue.name(mutation.getClass())));
    }

    /** The step, if it is better known once it has been performed. */
    Optional<RecordedStep> after(Operation.Mutation mutation, Receipt receipt) {
      if (mutation instanceof ElementOperations.ScrollIntoView scroll) {
        return step(Kind.SCROLL_INTO_VIEW, name(scroll.selector()), scroll.directions().toArray());
      }
      return mutation instanceof InputOperations.AnswerAlert answer
          ? step(Kind.ALERT, null, answer.accept(), ReceiptText.button(receipt).orElse(""))
          : Optional.empty();
    }

    RecordedStep check(ElementOperations.Expect expect) {
      Secret text = expect.text();
      if (text == null) {
        return step(
                Kind.EXPECT,
                name(expect.selector()),
                expect.toBe(),
                Objects.toString(expect.count(), ""))
            .orElseThrow();
      }
      return withText(Kind.EXPECT, look(expect.selector()), text, expect.toBe().name());
    }

    private Optional<RecordedStep> onElement(Operation.Mutation mutation) {
      if (mutation instanceof ElementOperations.TapElement tap) {
        return step(Kind.TAP, name(tap.selector()));
      } else if (mutation instanceof ElementOperations.DoubleTapElement tap) {
        return step(Kind.DOUBLE_TAP, name(tap.selector()));
      } else if (mutation instanceof ElementOperations.LongPressElement press) {
        return step(Kind.LONG_PRESS, name(press.selector()), press.hold().toMillis());
      } else if (mutation instanceof ElementOperations.SwipeElement swipe) {
        return step(Kind.SWIPE, name(swipe.selector()), swipe.finger());
      } else if (mutation instanceof ElementOperations.ScrollIntoView scroll) {
        return step(
            Kind.SCROLL_INTO_VIEW,
            StableSelector.unseen(scroll.selector()),
            scroll.directions().toArray());
      } else if (mutation instanceof ElementOperations.Fill fill) {
        return Optional.of(withText(Kind.FILL, look(fill.selector()), fill.text()));
      } else if (mutation instanceof InputOperations.Type type
          && type.typing().at() == null
          && !type.typing().replace()) {
        return Optional.of(withText(Kind.TYPE, look("focused"), type.typing().text()));
      }
      return Optional.empty();
    }

    private Optional<RecordedStep> onScreen(Operation.Mutation mutation) {
      if (mutation instanceof InputOperations.Tap tap) {
        return step(Kind.TAP, null, tap.x(), tap.y());
      } else if (mutation instanceof InputOperations.DoubleTap tap) {
        return step(Kind.DOUBLE_TAP, null, tap.x(), tap.y());
      } else if (mutation instanceof InputOperations.LongPress press) {
        return step(Kind.LONG_PRESS, null, press.hold().toMillis(), press.x(), press.y());
      } else if (mutation instanceof InputOperations.Drag drag) {
        return step(Kind.DRAG, null, drag.fromX(), drag.fromY(), drag.toX(), drag.toY());
      } else if (mutation instanceof InputOperations.Scroll scroll) {
        return step(Kind.SCROLL, null, scroll.direction());
      } else if (mutation instanceof InputOperations.ScrollBy scroll) {
        return step(Kind.SCROLL, null, scroll.direction());
      } else if (mutation instanceof InputOperations.AnswerAlert answer) {
        return step(Kind.ALERT, null, answer.accept(), "");
      } else if (mutation instanceof InputOperations.Press press) {
        return step(Kind.PRESS, null, press.control());
      } else if (mutation instanceof InputOperations.HideKeyboard) {
        return step(Kind.PRESS, null, Control.KEYBOARD_DISMISS);
      } else if (mutation instanceof InputOperations.Rotate rotate) {
        return step(Kind.ROTATE, null, rotate.orientation());
      }
      return Optional.empty();
    }

    private Optional<RecordedStep> onApp(Operation.Mutation mutation) {
      if (mutation instanceof AppOperations.Launch launch
          && launch.arguments().isEmpty()
          && launch.environment().isEmpty()) {
        return step(launch.afresh() ? Kind.LAUNCH : Kind.ACTIVATE, null);
      } else if (mutation instanceof AppOperations.Activate) {
        return step(Kind.ACTIVATE, null);
      } else if (mutation instanceof AppOperations.Terminate) {
        return step(Kind.TERMINATE, null);
      } else if (mutation instanceof AppOperations.ClearState) {
        return step(Kind.CLEAR_STATE, null);
      } else if (mutation instanceof AppOperations.OpenUrl open) {
        return step(Kind.OPEN_URL, null, open.url());
      } else if (mutation instanceof AppOperations.SetPermission set) {
        return step(Kind.PERMISSION, null, set.change(), set.service());
      } else if (mutation instanceof SimulatorOperations.SetLocation set) {
        return step(Kind.LOCATION, null, set.location().latitude(), set.location().longitude());
      } else if (mutation instanceof SimulatorOperations.SetAppearance set) {
        return step(Kind.APPEARANCE, null, set.appearance());
      }
      return Optional.empty();
    }

    private Optional<RecordedStep> step(
        Kind kind, @Nullable StableSelector element, Object... values) {
      List<String> texts =
          Stream.of(values)
              .map(value -> value instanceof Enum<?> word ? word.name() : String.valueOf(value))
              .toList();
      return Optional.of(new RecordedStep(kind, options.app(), element, texts, null, false));
    }

    /** Text is kept only if it came from no secret and went to a field that shows it. */
    private RecordedStep withText(Kind kind, StableSelector element, Secret text, String... first) {
      String variable =
          variables.apply(text).orElse(element.secure() && !text.reveal().isEmpty() ? "" : null);
      List<String> values = new ArrayList<>(List.of(first));
      values.add(variable == null ? text.reveal() : "");
      return new RecordedStep(kind, options.app(), element, values, variable, false);
    }

    private StableSelector name(String selector) {
      return StableSelector.isOneId(selector) ? StableSelector.unseen(selector) : look(selector);
    }

    private StableSelector look(String selector) {
      try {
        if (looks) {
          return inner.run(new ElementOperations.StabilizeSelector(selector), options);
        }
      } catch (Failure failure) {
        if (Thread.currentThread().isInterrupted()) {
          throw failure;
        }
        // Any other trouble is for the call itself to meet, and to report with its own verdict.
      }
      return StableSelector.unseen(selector);
    }
  }

  @Override
  public Executor inner() {
    return inner;
  }
}
