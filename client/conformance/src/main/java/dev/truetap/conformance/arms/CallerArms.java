package dev.truetap.conformance.arms;

import static dev.truetap.conformance.oracle.Claim.Verdict.SUCCESS;
import static dev.truetap.conformance.oracle.Claim.Verdict.YES;

import dev.truetap.conformance.oracle.Violation;
import java.time.Duration;
import java.util.List;

/** The caller dies. */
final class CallerArms {
  /** Long enough to kill a process in, on a busy machine. */
  static final Duration HOLD = Duration.ofSeconds(3);

  private CallerArms() {}

  static List<Arm> all() {
    return List.of(
        Arm.of(
            "caller-before-write",
            "Does a fence settle an intent with no send behind it?",
            "kill the caller between its intent and its write",
            SUCCESS,
            setup -> atGate(new KeyedTap(setup), PausingSession.Moment.BEFORE_WRITE)),
        Arm.of(
            "caller-after-write",
            "Does the resume wait for a tap that has yet to land?",
            "kill the caller while the runner holds the tap",
            SUCCESS,
            CallerArms::afterWrite),
        Arm.of(
            "caller-after-effect",
            "Does the resume get the result from the journal?",
            "kill the caller while the reply is withheld",
            SUCCESS,
            setup -> afterEffect(new KeyedTap(setup))),
        Arm.of(
            "caller-after-reply",
            "Is a result that never reached the ledger found again?",
            "kill the caller between the reply and its record",
            SUCCESS,
            setup -> atGate(new KeyedTap(setup), PausingSession.Moment.AFTER_REPLY)),
        Arm.of(
            "caller-during-restart",
            "Does a half-made restart leave the key free and the simulator usable?",
            "kill the caller while it replaces a dead runner",
            SUCCESS,
            CallerArms::duringRestart),
        Arm.of(
            "caller-during-recovery",
            "Does the old runner's log still settle the key?",
            "kill the runner after the effect, and the caller in the restart",
            YES,
            CallerArms::duringRecovery),
        Arm.of(
            "command-line-after-write",
            "Does `truetap tap --key K`, run again, exit 0 with one effect?",
            "kill the command line while the runner holds the tap",
            SUCCESS,
            CallerArms::commandLine),
        Arm.of(
                "control-always-retries",
                "Is a client that always retries caught?",
                "kill that client while the reply is withheld",
                SUCCESS,
                setup -> afterEffect(new KeyedTap(setup).with(Caller.Habit.ALWAYS_RETRIES)))
            .caughtAs(Violation.DOUBLED_EFFECT));
  }

  private static void atGate(KeyedTap tap, PausingSession.Moment moment) throws Exception {
    tap.kill(tap.reach(moment));
    tap.resume();
  }

  private static void afterWrite(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    tap.kill(tap.reachAfterWrite(HOLD));
    tap.expectEffects(0);
    tap.resume();
  }

  private static void afterEffect(KeyedTap tap) throws Exception {
    tap.kill(tap.reachAfterEffect(true));
    tap.resume();
  }

  private static void duringRestart(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    tap.leaveDeadRunner();
    tap.stallNextStart();
    ChildJvm caller = tap.start();
    setup.untilStruck("delay");
    tap.kill(caller);
    tap.resume();
  }

  private static void duringRecovery(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    ChildJvm caller = tap.reachAfterEffect(true);
    tap.stallNextStart();
    setup.kill(setup.runner());
    setup.untilStruck("delay");
    tap.kill(caller);
    tap.resume();
  }

  private static void commandLine(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    tap.kill(tap.reachAfterWriteOnCommandLine(HOLD));
    tap.said(tap.startCommandLine().claim());
  }
}
