package dev.truetap.conformance.flow;

import dev.truetap.StubFault;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.arms.Actor;
import dev.truetap.conformance.arms.Stage;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.FlowLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shop's flow on a stage. The action that must happen once is its payment. */
final class Checkout {
  /** The taps that come before the one on Pay. */
  static final int TAPS_BEFORE_PAYING = 6;

  /** All that the app sees of a flow in which no step is lost or repeated. */
  private static final List<String> EFFECTS =
      List.of(
          "terminate",
          "uninstall",
          "install",
          "privacy",
          "activate",
          "tap email",
          "type email",
          "tap password",
          "type password",
          "keyboardDismiss",
          "tap sign-in",
          "app signed-in",
          "tap product-1",
          "app add-to-cart",
          "gesture products",
          "tap product-13",
          "app add-to-cart",
          "tap cart",
          "tap pay",
          "app charge");

  private final Stage stage;
  private final Path file = Harness.file("fixtures/flows/checkout.yaml");
  private final Path run;
  private boolean killedLast;

  Checkout(Stage stage, String name) throws IOException {
    this.stage = stage;
    this.run = stage.folder().resolve(name);
  }

  Flow flow() {
    return FlowLoader.load(file, Map.of()).flow().orElseThrow();
  }

  /** Starts {@code truetap run}, or {@code run --resume} if the run has begun. */
  Actor start() throws IOException {
    return RunFolder.exists(run)
        ? stage.truetap("--stub", "run", "--resume", run.toString())
        : stage.truetap("--stub", "run", file.toString(), "--output", run.toString());
  }

  Actor start(GatedRun.Moment moment, List<String> passed) throws IOException {
    Stream<String> fixed = Stream.of(run.toString(), file.toString(), moment.name());
    return stage.start(
        GatedRun.class, Stream.concat(fixed, passed.stream()).toArray(String[]::new));
  }

  /** Starts or resumes, and returns once the fault has struck, or else the process has ended. */
  Actor startUntil(StubFault fault) throws IOException {
    int before = stage.stub().strikes().size();
    stage.stub().inject(fault);
    Actor actor = start();
    Harness.await(
        "the fault " + fault,
        () -> stage.stub().strikes().size() > before || !actor.handle().isAlive());
    return actor;
  }

  int charges() {
    return stage.stub().count("charge");
  }

  void kill(Actor actor) throws InterruptedException {
    stage.kill(actor);
    // Kills in a row are one use: the counts only grow, so the next use shows all that they did.
    if (!killedLast) {
      said(null);
    }
  }

  /** Runs or resumes to the end, and records what the exit status claims. */
  void finish() throws IOException, InterruptedException {
    Actor actor = start();
    int exit = actor.exit();
    if (exit != 0 && exit != 5) {
      throw new AssertionError("The run exited " + exit + ": " + actor.stdout() + actor.stderr());
    }
    said(Claim.of(exit == 0 ? Claim.Verdict.SUCCESS : Claim.Verdict.UNKNOWN));
  }

  void resolveYes() throws IOException, InterruptedException {
    Actor actor = stage.truetap("resolve", run.toString(), "yes");
    if (actor.exit() != 0) {
      throw new AssertionError("The run did not wait for a finding: " + actor.stderr());
    }
  }

  void requireEachStepOnce() {
    List<String> effects =
        stage.stub().effects().stream()
            .map(effect -> (effect.kind() + " " + Objects.toString(effect.name(), "")).strip())
            .toList();
    if (!effects.equals(EFFECTS)) {
      throw new AssertionError("The app saw " + effects + ", and not " + EFFECTS);
    }
  }

  private void said(@Nullable Claim claim) {
    killedLast = claim == null;
    int taps = Harness.arrivedTaps(stage.stub()).size();
    stage.said(claim, charges(), Math.max(0, taps - TAPS_BEFORE_PAYING));
  }
}
