package dev.truetap.conformance.flow;

import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.flow.internal.drive.DeviceLane;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.run.Lane;
import dev.truetap.flow.internal.run.Performer;
import dev.truetap.flow.internal.run.Progress;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.run.Suite;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.report.internal.StepReport;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A process that begins or resumes a run on the stub, and waits to be killed at a moment that no
 * runner can observe. Its arguments: the run, the flow, the moment, and the places to pass.
 */
public final class PausingRun implements Progress {
  static final String SIGNAL = "at the gate of ";

  /** Where the process waits. */
  enum Moment {
    /** A step has its verdict, and the next has no intent. */
    BOUNDARY,
    /** An action has its intent, and has not begun. */
    AFTER_INTENT,
    /** An action is done, and has no verdict. */
    BEFORE_VERDICT
  }

  private final Moment moment;
  private final List<String> passed;

  private PausingRun(Moment moment, List<String> passed) {
    this.moment = moment;
    this.passed = passed;
  }

  public static void main(String[] args) throws InterruptedException {
    Path folder = Path.of(args[0]);
    PausingRun gate =
        new PausingRun(Moment.valueOf(args[2]), List.of(args).subList(3, args.length));
    boolean begun = RunFolder.exists(folder);
    List<Flow> flows = List.of(FlowLoader.load(Path.of(args[1]), Map.of()).flow().orElseThrow());
    try (DeviceLane device =
            new DeviceLane(Truetap.builder().target(Target.stub()).keepRunning(true));
        RunFolder run =
            begun ? RunFolder.open(folder) : RunFolder.create(folder, flows, List.of(), null)) {
      Lane real = device.lane();
      Lane gated =
          new Lane(
              real.device(),
              real.opened(),
              real.recorders(),
              (flow, files, redactor) ->
                  gate.new Gated(real.performers().open(flow, files, redactor)));
      (begun ? Suite.resume(run, Map.of()) : Suite.begin(run, flows))
          .run(List.of(gated), false, gate);
    }
  }

  @Override
  public void stepEnded(Manifest.Entry flow, StepReport step) {
    waitAt(Moment.BOUNDARY, String.valueOf(step.step()));
  }

  private void waitAt(Moment now, String place) {
    if (now == moment && !passed.contains(place)) {
      System.out.println(SIGNAL + place);
      try {
        // Its stdin ends only if the process that was to kill it has gone.
        System.in.transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      throw new IllegalStateException("Nobody came to the gate");
    }
  }

  private final class Gated implements Performer {
    private final Performer real;

    Gated(Performer real) {
      this.real = real;
    }

    @Override
    public Result perform(Task task) {
      String place = task.step().id() + "." + task.part() + "." + task.round();
      waitAt(Moment.AFTER_INTENT, place);
      Result result = real.perform(task);
      waitAt(Moment.BEFORE_VERDICT, place);
      return result;
    }

    @Override
    public Result settle(Task task) {
      return real.settle(task);
    }

    @Override
    public boolean holds(Task task, Action.Await postcondition) {
      return real.holds(task, postcondition);
    }

    @Override
    public void capture(Task task) {
      real.capture(task);
    }

    @Override
    public Clipboard clipboard() {
      return real.clipboard();
    }

    @Override
    public Optional<String> contradiction(List<LogRow> log) {
      return real.contradiction(log);
    }
  }
}
