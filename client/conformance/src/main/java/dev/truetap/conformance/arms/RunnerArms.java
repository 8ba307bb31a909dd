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
            stage -> atGate(new Tapping(stage), Gate.Moment.BEFORE_WRITE)),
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
            stage -> afterEffect(new Tapping(stage), true)),
        Arm.of(
            "runner-after-effect-unlogged",
            "With no proof left, is a tap that landed never repeated?",
            "the same, with the log line lost",
            UNKNOWN,
            stage -> afterEffect(new Tapping(stage), false)),
        Arm.of(
            "runner-after-reply",
            "Is a stored result replayed with no runner at all?",
            "kill the runner once its reply is read",
            SUCCESS,
            stage -> atGate(new Tapping(stage), Gate.Moment.AFTER_REPLY)),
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
                stage -> afterEffect(new Tapping(stage).with(Caller.Habit.ALWAYS_SAYS_NO), true))
            .caughtAs(Violation.FALSE_NO));
  }

  private static void atGate(Tapping tap, Gate.Moment moment) throws Exception {
    killAndResume(tap, tap.reach(moment));
  }

  private static void afterWrite(Stage stage) throws Exception {
    Tapping tap = new Tapping(stage);
    killAndResume(tap, tap.reachAfterWrite(Harness.PATIENCE));
    tap.expectEffects(0);
  }

  private static void afterEffect(Tapping tap, boolean logged) throws Exception {
    killAndResume(tap, tap.reachAfterEffect(logged));
  }

  private static void duringRestart(Stage stage) throws Exception {
    Tapping tap = new Tapping(stage);
    tap.leaveDeadRunner();

    atGate(tap, Gate.Moment.BEFORE_WRITE);
  }

  private static void both(Stage stage) throws Exception {
    Tapping tap = new Tapping(stage);
    tap.kill(tap.reachAfterEffect(true));
    stage.kill(stage.runner());
    tap.resume();
  }

  private static void killAndResume(Tapping tap, Actor caller) throws Exception {
    tap.stage().kill(tap.stage().runner());
    tap.finish(caller);
    tap.resume();
  }
}
