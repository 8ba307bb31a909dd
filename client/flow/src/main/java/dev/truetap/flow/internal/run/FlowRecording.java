package dev.truetap.flow.internal.run;

import dev.truetap.CrashReport;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.report.internal.TracePage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What explains one visit of a flow to its device: always the trace and its page, and unless the
 * flow passes, its tape, the app's log and the video. Trouble with any of them stops no flow.
 */
final class FlowRecording implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FlowRecording.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Set<StepOutcome> FAILURES =
      Set.of(StepOutcome.FAILED, StepOutcome.UNKNOWN, StepOutcome.UNSENT);

  private final Lane.Recorders recorders;
  private final FlowFolder folder;
  private final Redactor redactor;
  private final long resumes;
  private final boolean filming;
  private final Instant began = Instant.now();
  private final Set<Path> knownCrashes = new HashSet<>();
  private ExecutorDevice device;
  private LogRow.@Nullable Intent step;
  private LogRow.@Nullable Intent lastAction;
  private @Nullable LogRow lastRow;

  private interface Part {
    void make() throws IOException;
  }

  FlowRecording(
      Lane.Recorders recorders,
      Flow flow,
      FlowFolder folder,
      Redactor redactor,
      List<LogRow> earlier) {
    this.recorders = recorders;
    this.folder = folder;
    this.redactor = redactor;
    this.resumes = earlier.stream().filter(LogRow.Visit.class::isInstance).count();
    // A simulator has one recorder, and a flow that records by itself needs it.
    this.filming =
        recorders.video()
            && flow.steps()
                .flatMap(one -> one.actions().stream())
                .noneMatch(Action.StartRecording.class::isInstance);
    ExecutorDevice patient = recorders.device().withTimeout(PATIENCE);
    this.device = flow.app() == null ? patient : patient.withApp(flow.app());
    part("trace", () -> recorders.trace().start(folder.trace(), redactor::apply));
    if (filming) {
      part("video", () -> recorders.device().startVideo(folder.video(resumes)));
    }
    // A replay runs a flow from its start, so the rest of one makes no tape.
    if (resumes == 0) {
      recorders.tape().start();
    }
  }

  /** Takes each row of the evidence log, so that calls and failures have their step. */
  void follow(LogRow row) {
    lastRow = row;
    if (row instanceof LogRow.Intent intent) {
      step = intent;
      recorders.trace().step(intent.title(), intent.where());
    } else if (row instanceof LogRow.Verdict verdict && step != null) {
      if (verdict.dispatched() != Dispatched.NO) {
        lastAction = step;
      }
      if (FAILURES.contains(verdict.outcome())) {
        recorders
            .trace()
            .note(
                "failure",
                step.title(),
                Objects.toString(verdict.message(), ""),
                List.of(step.where()));
      }
    }
  }

  /** The result of a step that failed, with the app's crash if there has been one. */
  Result withCrash(Task task, Result result) {
    if (result.outcome() != StepOutcome.FAILED || task.tolerated() || !canAsk()) {
      return result;
    }
    device = task.app() == null ? device : device.withApp(task.app());
    List<CrashReport> crashes = new ArrayList<>();
    part("crash report", () -> crashes.addAll(device.crashReports(began)));
    crashes.removeIf(crash -> !knownCrashes.add(crash.file()));
    if (crashes.isEmpty()) {
      return result;
    }
    CrashReport crash = crashes.get(crashes.size() - 1);
    part(
        "crash report",
        () ->
            Files.writeString(
                folder.crashReport(), redactor.apply(Files.readString(crash.file()))));
    String after =
        lastAction == null
            ? ""
            : " The last action was " + lastAction.title() + " (" + lastAction.where() + ").";
    // It comes first, since a long message is cut at its end.
    String told =
        "The app crashed: "
            + crash.cause()
            + "."
            + after
            + " The report is crash.ips in the flow's folder.";
    return new Result(
        result.outcome(),
        result.dispatched(),
        (told + " " + Objects.toString(result.message(), "")).strip(),
        result.contractRow(),
        result.sends(),
        result.restarts(),
        result.warnings());
  }

  /** A flow that has not acted on the app, or has lost its device, has nothing to ask about. */
  private boolean canAsk() {
    return lastAction != null
        && device.executor().hasSimctl()
        && device.executor().hasRunner()
        && !Thread.currentThread().isInterrupted();
  }

  @Override
  public void close() {
    boolean passed = lastRow instanceof LogRow.End end && end.failure() == null;
    if (filming) {
      part("video", recorders.device()::stopVideo);
    }
    if (passed) {
      for (long visit = 0; visit <= resumes; visit++) {
        folder.video(visit).toFile().delete();
      }
    } else {
      if (lastRow instanceof LogRow.End && canAsk()) {
        part("app's log", () -> device.appLog(began));
      }
      int exit = lastRow instanceof LogRow.Review ? 5 : 1; // As truetap run ends.
      part(
          "tape",
          () -> recorders.tape().write(folder.tape(), recorders.device(), exit, redactor::apply));
    }
    recorders.tape().stop();
    recorders.trace().stop();
    part("trace's page", () -> TracePage.write(folder.trace(), folder.tracePage()));
  }

  private void part(String name, Part part) {
    try {
      part.make();
    } catch (IOException | Failure e) {
      String why = redactor.apply(e instanceof Failure failure ? failure.what() : e.toString());
      recorders.trace().note("info", "The " + name + " was not saved", why, List.of());
      LOG.info("The flow's {} was not saved: {}", name, why);
    }
  }
}
