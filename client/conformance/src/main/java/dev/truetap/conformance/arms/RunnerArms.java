package dev.truetap.conformance.arms;

import static dev.truetap.conformance.oracle.Claim.Verdict.SUCCESS;
import static dev.truetap.conformance.oracle.Claim.Verdict.UNKNOWN;
import static dev.truetap.conformance.oracle.Claim.Verdict.YES;

import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Violation;
import java.util.List;

/** The runner dies, and its journal with it. */
final class RunnerArms {
  private RunnerArms() {}

  static List<Arm> all() {
    return List.of(
        Arm.of(
            "runner-before-write",
            "Does a runner that dies just before the write cost only a restart?",
            "kill the runner between the intent and the write",
            SUCCESS,
            setup -> atGate(new KeyedTap(setup), PausingSession.Moment.BEFORE_WRITE)),
        Arm.of(
            "runner-after-write",
            "Is a tap that died with its runner neither resent nor called no?",
            "kill the runner while it holds the tap",
            UNKNOWN,
            RunnerArms::afterWrite),
        Arm.of(
            "runner-after-effect",
            "Does the log prove the tap once the journal is gone?",
            "kill the runner while the reply is withheld",
            YES,
            setup -> afterEffect(new KeyedTap(setup), true)),
        Arm.of(
            "runner-after-effect-unlogged",
            "With no proof left, is a tap that landed never repeated?",
            "the same, with the log line lost",
            UNKNOWN,
            setup -> afterEffect(new KeyedTap(setup), false)),
        Arm.of(
            "runner-after-reply",
            "Is a stored result replayed with no runner at all?",
            "kill the runner once its reply is read",
            SUCCESS,
            setup -> atGate(new KeyedTap(setup), PausingSession.Moment.AFTER_REPLY)),
        Arm.of(
            "runner-during-restart",
            "Is a resend that found no runner a no, which the key may try again?",
            "kill the runner while idle, and its successor before the resend",
            SUCCESS,
            RunnerArms::duringRestart),
        Arm.of(
            "caller-and-runner-after-effect",
            "Does the log settle the key when neither end survives?",
            "kill both while the reply is withheld",
            YES,
            RunnerArms::both),
        Arm.of(
                "control-always-says-no",
                "Is a client that calls every failure no caught?",
                "kill that client's runner while the reply is withheld",
                YES,
                setup -> afterEffect(new KeyedTap(setup).with(Caller.Habit.ALWAYS_SAYS_NO), true))
            .caughtAs(Violation.FALSE_NO));
  }

  private static void atGate(KeyedTap tap, PausingSession.Moment moment) throws Exception {
    killAndResume(tap, tap.reach(moment));
  }

  private static void afterWrite(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    killAndResume(tap, tap.reachAfterWrite(Harness.PATIENCE));
    tap.expectEffects(0);
  }

  private static void afterEffect(KeyedTap tap, boolean logged) throws Exception {
    killAndResume(tap, tap.reachAfterEffect(logged));
  }

  private static void duringRestart(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    tap.leaveDeadRunner();

    atGate(tap, PausingSession.Moment.BEFORE_WRITE);
  }

  private static void both(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    tap.kill(tap.reachAfterEffect(true));
    setup.kill(setup.runner());
    tap.resume();
  }

  private static void killAndResume(KeyedTap tap, ChildJvm caller) throws Exception {
    tap.setup().kill(tap.setup().runner());
    tap.finish(caller);
    tap.resume();
  }
}
