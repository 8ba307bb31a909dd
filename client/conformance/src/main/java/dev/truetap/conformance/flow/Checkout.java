package dev.truetap.conformance.flow;

import dev.truetap.StubFault;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.arms.ArmSetup;
import dev.truetap.conformance.arms.ChildJvm;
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

/** Runs the shop's flow for an arm. The action that must happen once is its payment. */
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

  private final ArmSetup setup;
  private final Path file = Harness.file("fixtures/flows/checkout.yaml");
  private final Path run;
  private boolean killedLast;
  private int swallowedTaps;

  Checkout(ArmSetup setup, String name) throws IOException {
    this.setup = setup;
    this.run = setup.folder().resolve(name);
  }

  Flow flow() {
    return FlowLoader.load(file, Map.of()).flow().orElseThrow();
  }

  /** Starts {@code truetap run}, or {@code run --resume} if the run has begun. */
  ChildJvm start() throws IOException {
    return RunFolder.exists(run)
        ? setup.truetap("--stub", "run", "--resume", run.toString())
        : setup.truetap("--stub", "run", file.toString(), "--output", run.toString());
  }

  ChildJvm start(PausingRun.Moment moment, List<String> passed) throws IOException {
    Stream<String> fixed = Stream.of(run.toString(), file.toString(), moment.name());
    return setup.start(
        PausingRun.class, Stream.concat(fixed, passed.stream()).toArray(String[]::new));
  }

  /** Starts or resumes, and returns once the fault has struck, or else the process has ended. */
  ChildJvm startUntil(StubFault fault) throws IOException {
    int before = setup.stub().strikes().size();
    setup.stub().inject(fault);
    ChildJvm child = start();
    Harness.await(
        "the fault " + fault,
        () -> setup.stub().strikes().size() > before || !child.handle().isAlive());
    return child;
  }

  /** Says that the stub kept one tap from the runner, so that it does not count as an arrival. */
  void swallowedOneTap() {
    swallowedTaps++;
  }

  int charges() {
    return setup.stub().count("charge");
  }

  void kill(ChildJvm child) throws InterruptedException {
    setup.kill(child);
    // Kills in a row are one use: the counts only grow, so the next use shows all that they did.
    if (!killedLast) {
      said(null);
    }
  }

  /** Runs or resumes to the end, and records what the exit status claims. */
  void finish() throws IOException, InterruptedException {
    ChildJvm child = start();
    int exit = child.exit();
    if (exit != 0 && exit != 5) {
      throw new AssertionError("The run exited " + exit + ": " + child.stdout() + child.stderr());
    }
    said(Claim.of(exit == 0 ? Claim.Verdict.SUCCESS : Claim.Verdict.UNKNOWN));
  }

  void resolveYes() throws IOException, InterruptedException {
    ChildJvm child = setup.truetap("resolve", run.toString(), "yes");
    if (child.exit() != 0) {
      throw new AssertionError("The run did not wait for a finding: " + child.stderr());
    }
  }

  /** The first answer ends the simctl that still runs, and is refused. */
  void resolveYesOnceTheOrphanIsEnded() throws IOException, InterruptedException {
    setup.confirm(setup.truetap("resolve", run.toString(), "yes").exit() == 5);
    resolveYes();
  }

  void requireEachStepOnce() {
    List<String> effects =
        setup.stub().effects().stream()
            .map(effect -> (effect.kind() + " " + Objects.toString(effect.name(), "")).strip())
            .toList();
    if (!effects.equals(EFFECTS)) {
      throw new AssertionError("The app saw " + effects + ", and not " + EFFECTS);
    }
  }

  private void said(@Nullable Claim claim) {
    killedLast = claim == null;
    int taps = Harness.arrivedTaps(setup.stub()).size();
    setup.said(claim, charges(), Math.max(0, taps - TAPS_BEFORE_PAYING - swallowedTaps));
  }
}
