package dev.truetap.flow.internal.drive;

import dev.truetap.Attempt;
import dev.truetap.Control;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.expr.ExpressionException;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.run.Performer;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.trace.TraceEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Does one flow's actions on a device.
 *
 * <p>A mutation leaves only through {@link FlowLedger}, which returns a result and does not throw.
 * So whatever is caught here came before it, and changed nothing.
 */
final class DevicePerformer implements Performer {
  private static final Duration CAPTURE_LIMIT = Duration.ofSeconds(10);

  private static final int MAX_SENDS = 100;

  private final ExecutorDevice flowDevice;
  private final List<TraceEvent> events;
  private final Redactor redactor;
  private final StoredClipboard clipboard;
  private final FlowLedger ledger;
  private final ScreenReader screen;
  private final ReadActions reads;
  private final TouchActions touches;
  private final ScrollSearch search;
  private final KeyboardActions keyboard;
  private final AppActions apps;
  private final MediaActions media;
  private final SimulatorActions simulator;
  private final FrontApp front;
  private final PermissionPrompts prompts;

  DevicePerformer(
      ExecutorDevice device,
      int shardIndex,
      List<TraceEvent> events,
      Flow flow,
      FlowFolder folder,
      Redactor redactor) {
    this.flowDevice = flow.app() == null ? device : device.withApp(flow.app());
    this.events = events;
    this.redactor = redactor;
    this.clipboard =
        new StoredClipboard(folder.scratch(), redactor, device.executor().simulator(), shardIndex);
    this.ledger = new FlowLedger(folder);
    this.front = new FrontApp(folder.scratch());
    this.prompts = new PermissionPrompts(folder);
    this.screen = new ScreenReader(clipboard, front, prompts);
    this.reads = new ReadActions(screen, clipboard, folder, redactor);
    this.touches = new TouchActions(screen, ledger);
    this.search = new ScrollSearch(screen, ledger);
    this.keyboard = new KeyboardActions(screen, ledger);
    this.apps = new AppActions(ledger, folder);
    this.media = new MediaActions(screen, folder, redactor);
    this.simulator = new SimulatorActions(ledger);
  }

  @Override
  public Result perform(Task task) {
    Result result = prompts.attachTo(attempt(task));
    if (result.dispatched() != Dispatched.NO) {
      front.after(task.action());
      screen.touched(task.action() instanceof Action.Tap tap ? tap.settle() : ScreenReader.SETTLE);
    }
    // What an interrupt cut short has not failed: a resume does it.
    if (result.outcome() == StepOutcome.FAILED
        && result.dispatched() == Dispatched.NO
        && Thread.currentThread().isInterrupted()) {
      result = Result.of(StepOutcome.UNSENT, Dispatched.NO, "The run was interrupted.");
    }
    return withEvents(result);
  }

  /** The result with what the device did since the one before, apart from answered reads. */
  private Result withEvents(Result result) {
    List<Attempt> sends = new ArrayList<>();
    List<String> restarts = new ArrayList<>();
    for (TraceEvent event : events) {
      if (event instanceof TraceEvent.Sent sent && !sent.answeredRead()) {
        sends.add(sent.attempt());
      } else if (event instanceof TraceEvent.Restart restart) {
        restarts.add(restart.reason());
      }
    }
    events.clear();
    sends.subList(0, Math.max(0, sends.size() - MAX_SENDS)).clear();
    return result.withAttempts(sends, restarts);
  }

  private Result attempt(Task task) {
    try {
      Action action = task.action();
      if (action instanceof Action.Execute execute) {
        return ProgramActions.run(flowDevice, ledger, task, execute, clipboard, redactor);
      }
      if (action instanceof Action.OnApp onApp) {
        return manage(deviceFor(onApp.app()), task, onApp);
      }
      if (SimulatorActions.handles(action)) {
        // Starting the runner boots the simulator.
        screen.awaitRunner(flowDevice);
        return simulator.perform(flowDevice, task);
      }
      return action.mutates()
          ? mutate(deviceFor(task.app()), task)
          : read(deviceFor(task.app()), task);
    } catch (StepFailure | ExpressionException e) {
      return Result.failed(String.valueOf(e.getMessage()));
    } catch (Failure failure) {
      return FailureResults.of(failure, task);
    } catch (IOException | UncheckedIOException e) {
      return Result.of(
          StepOutcome.UNSENT, Dispatched.NO, "A file of the run cannot be used: " + e + ".");
    }
  }

  private Result read(ExecutorDevice device, Task task) throws IOException {
    Action action = task.action();
    if (action instanceof Action.Enter enter) {
      return reads.enter(device, task, enter);
    }
    if (action instanceof Action.Await await) {
      return screen.holdsAtOnce(device, await.condition())
          ? Result.PASSED
          : reads.await(device, await);
    }
    if (action instanceof Action.AwaitStill still) {
      return reads.awaitStill(device, still.limit());
    }
    if (action instanceof Action.TakeScreenshot shot) {
      return media.screenshot(device, task, shot.name().value(clipboard), shot.crop());
    }
    if (action instanceof Action.CompareScreenshot compare) {
      return media.compare(device, task, compare.reference().value(clipboard), compare);
    }
    if (action instanceof Action.StartRecording start) {
      return media.startRecording(device, task, start.name().value(clipboard));
    }
    if (action instanceof Action.StopRecording) {
      return media.stopRecording(device);
    }
    if (action instanceof Action.AnswerPrompt answer) {
      prompts.set(answer.permission(), answer.allow(), task.attempt());
      return Result.PASSED;
    }
    if (action instanceof Action.Pause pause) {
      return screen.waitOut(pause.time());
    }
    if (action instanceof Action.Copy copy) {
      return reads.copy(device, copy);
    }
    if (action instanceof Action.SetClipboard set) {
      clipboard.write(Clipboard.LATEST, set.text().value(clipboard));
      return Result.PASSED;
    }
    if (action instanceof Action.Nothing) {
      return Result.PASSED;
    }
    throw unexpected(action);
  }

  private Result mutate(ExecutorDevice device, Task task) throws IOException {
    Action action = task.action();
    if (action instanceof Action.Tap tap) {
      return touches.tap(device, task, tap);
    }
    if (action instanceof Action.Swipe swipe) {
      return touches.swipe(device, task, swipe);
    }
    if (action instanceof Action.Seek seek) {
      return search.step(device, task, seek);
    }
    if (action instanceof Action.Type type) {
      String text = type.text().value(clipboard);
      redactor.hide(text);
      return keyboard.type(device, task, text);
    }
    if (action instanceof Action.Erase erase) {
      return keyboard.type(device, task, "\b".repeat(erase.count()));
    }
    if (action instanceof Action.PressReturn) {
      return keyboard.pressReturn(device, task);
    }
    if (action instanceof Action.HideKeyboard) {
      return keyboard.hide(device, task);
    }
    if (action instanceof Action.PressHome) {
      front.leaving(FrontApp.Exit.HOME);
      return ledger.send(device, task, new InputOperations.Press(Control.HOME));
    }
    if (action instanceof Action.Rotate rotate) {
      return ledger.send(
          screen.lastRead(device), task, new InputOperations.Rotate(rotate.orientation()));
    }
    if (action instanceof Action.OpenLink open) {
      String link = open.link().value(clipboard);
      if (!link.equals(open.link().toString())) {
        // simctl's errors quote the link in this form, in which a variable's value may not be
        // known.
        redactor.hide(AppOperations.asciiUrl(link));
      }
      front.leaving(FrontApp.Exit.LINK);
      Result result = ledger.send(device, task, new AppOperations.OpenUrl(link));
      if (result.outcome() == StepOutcome.PERFORMED && link.regionMatches(true, 0, "http", 0, 4)) {
        front.awaitSafari(device);
      }
      return result;
    }
    if (action instanceof Action.ClearKeychain) {
      return ledger.send(device, task, new AppOperations.ResetKeychain());
    }
    throw unexpected(action);
  }

  private Result manage(ExecutorDevice device, Task task, Action.OnApp action) throws IOException {
    // Starting the runner boots the simulator, which simctl needs too.
    screen.awaitRunner(device);
    if (action instanceof Action.Launch launch) {
      return apps.launch(
          device, task, launch.arguments().stream().map(word -> word.value(clipboard)).toList());
    }
    if (action instanceof Action.Stop) {
      return apps.stop(device, task);
    }
    if (action instanceof Action.Permit permit) {
      prompts.set(permit, task.attempt());
      return apps.permit(device, task, permit);
    }
    if (action instanceof Action.KeepApp) {
      return apps.keep(device);
    }
    if (action instanceof Action.Uninstall) {
      return apps.uninstall(device, task);
    }
    if (action instanceof Action.Reinstall) {
      return apps.reinstall(device, task);
    }
    throw unexpected(action);
  }

  private static IllegalStateException unexpected(Action action) {
    return new IllegalStateException("A device cannot do " + action.getClass().getSimpleName());
  }

  private ExecutorDevice deviceFor(@Nullable String app) {
    return app == null ? flowDevice : flowDevice.withApp(app);
  }

  @Override
  public Result settle(Task task) {
    screen.touched(ScreenReader.SETTLE);
    Result result = ledger.settle(flowDevice, task);
    if (result.outcome() == StepOutcome.UNKNOWN && task.action() instanceof Action.HideKeyboard) {
      result = result.withOutcome(StepOutcome.UNSENT).and("It is harmless to repeat.");
    }
    return withEvents(result);
  }

  @Override
  public boolean holds(Task task, Action.Await postcondition) {
    try {
      String app = task.action() instanceof Action.Launch launch ? launch.app() : task.app();
      ExecutorDevice device = deviceFor(app);
      // Nothing is visible in an app that has died, as it may have with its runner.
      return reads.await(device, postcondition).outcome() == StepOutcome.PASSED
          && (task.action() instanceof Action.Stop || screen.look(device) != ScreenReader.NO_APP);
    } catch (StepFailure | ExpressionException | Failure couldNotLook) {
      return false;
    }
  }

  @Override
  public void capture(Task task) {
    // A program or a person's answer is no reason to start a runner.
    if (screen.hasRunner()
        || !(task.action() instanceof Action.Execute
            || task.action() instanceof Action.Ask
            || task.action() instanceof Action.Scripted)) {
      reads.capture(deviceFor(task.app()).withTimeout(CAPTURE_LIMIT), task.attempt());
    }
  }

  @Override
  public Clipboard clipboard() {
    return clipboard;
  }

  @Override
  public void finish() {
    media.stopRecording(flowDevice);
  }

  @Override
  public Optional<String> contradiction(List<LogRow> log) {
    return ledger.contradiction(log);
  }
}
