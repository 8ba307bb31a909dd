package dev.truetap.conformance.arms;

import static dev.truetap.conformance.oracle.Claim.Verdict.SUCCESS;

import dev.truetap.Device;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.internal.ledger.Ledger;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The owner of a simulator is asked to stop, or another home wants its simulator. */
final class OwnerArms {
  private OwnerArms() {}

  static List<Arm> all() {
    return List.of(
        Arm.of(
            "sigterm-before-write",
            "Does the call store and print its verdict before the JVM exits?",
            "SIGTERM between the intent and the write",
            SUCCESS,
            OwnerArms::beforeWrite),
        Arm.of(
            "sigterm-command-line",
            "Does the command line print the result of a tap that lands after the signal?",
            "SIGTERM while the runner holds the tap for a second",
            SUCCESS,
            setup -> commandLine(setup, Duration.ofSeconds(1))),
        Arm.of(
            "sigterm-slow-runner",
            "Does it give up with a verdict, which the key later improves?",
            "SIGTERM while the runner holds the tap for ten seconds",
            SUCCESS,
            setup -> commandLine(setup, Duration.ofSeconds(10))),
        Arm.of(
            "second-home-during-call",
            "Is the runner of a call in progress safe from another home?",
            "use the simulator from another home, between the intent and the write",
            SUCCESS,
            OwnerArms::secondHomeDuringCall),
        Arm.of(
            "second-home-after-kill",
            "Does the journal survive while another home has the runner?",
            "kill the caller after the reply, and use the simulator from another home",
            SUCCESS,
            OwnerArms::secondHomeAfterKill));
  }

  private static void beforeWrite(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    ChildJvm caller = tap.reach(PausingSession.Moment.BEFORE_WRITE);
    setup.confirm(caller.handle().destroy());
    Harness.await("the start of the exit", () -> caller.stderr().contains(Caller.EXITING));
    caller.release();
    setup.confirm(caller.exit() == ChildJvm.TERMINATED);
    if (!Ledger.in(setup.home()).peek("order-17").orElseThrow().state().settled()) {
      throw new AssertionError("The key was left in doubt.");
    }
    tap.said(KeyedTap.claimOf(caller));
    tap.resume();
  }

  private static void commandLine(ArmSetup setup, Duration hold) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    ChildJvm first = tap.reachAfterWriteOnCommandLine(hold);
    setup.confirm(first.handle().destroy());
    first.exit();
    boolean unknown = first.stderr().contains("dispatched: unknown");
    if (!unknown && first.stdout().isBlank()) {
      throw new AssertionError("No verdict was printed: " + first.stderr());
    }
    tap.said(Claim.of(unknown ? Claim.Verdict.UNKNOWN : SUCCESS));
    tap.said(tap.startCommandLine().claim());
  }

  private static void secondHomeDuringCall(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    ChildJvm caller = tap.reach(PausingSession.Moment.BEFORE_WRITE);
    ProcessHandle runner = setup.runner();
    try (Device rival = secondHome(setup)) {
      rival.withTimeout(Duration.ofMillis(200)).uptime();
      throw new AssertionError("Another home got the simulator.");
    } catch (TruetapException e) {
      setup.confirm(e.row().equals("session.busy") && runner.isAlive());
    }
    tap.finish(caller);
  }

  private static void secondHomeAfterKill(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    tap.kill(tap.reach(PausingSession.Moment.AFTER_REPLY));
    try (Device next = secondHome(setup)) {
      next.uptime();
    }
    tap.resume();
  }

  private static Device secondHome(ArmSetup setup) throws IOException {
    return Truetap.builder()
        .target(setup.stub().target())
        .home(setup.folder().resolve("second home"))
        .keepRunning(true)
        .open();
  }
}
