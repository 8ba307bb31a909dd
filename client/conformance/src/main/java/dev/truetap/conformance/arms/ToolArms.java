package dev.truetap.conformance.arms;

import static dev.truetap.conformance.oracle.Claim.Verdict.SUCCESS;

import dev.truetap.StubFault;
import java.util.ArrayList;
import java.util.List;

/** xcodebuild or curl dies, while the caller and the runner live on. */
final class ToolArms {
  private ToolArms() {}

  static List<Arm> all() {
    List<Arm> arms = new ArrayList<>(xcodebuild());
    arms.addAll(curl());
    return arms;
  }

  private static List<Arm> xcodebuild() {
    return List.of(
        Arm.of(
            "xcodebuild-before-write",
            "Is a runner that outlives xcodebuild still used?",
            "kill xcodebuild between the intent and the write",
            SUCCESS,
            setup -> xcodebuildAtGate(new KeyedTap(setup), PausingSession.Moment.BEFORE_WRITE)),
        Arm.of(
            "xcodebuild-after-write",
            "Is the end of xcodebuild kept from passing for the end of the tap?",
            "kill xcodebuild while the runner holds the tap",
            SUCCESS,
            setup -> xcodebuildInDelay(new KeyedTap(setup), StubFault.Phase.AFTER_ACCEPT, 0)),
        Arm.of(
            "xcodebuild-after-effect",
            "Does the reply still count?",
            "kill xcodebuild while the reply is held back",
            SUCCESS,
            setup -> xcodebuildInDelay(new KeyedTap(setup), StubFault.Phase.AFTER_EFFECT, 1)),
        Arm.of(
            "xcodebuild-after-reply",
            "Is the result still stored and replayed?",
            "kill xcodebuild once the reply is read",
            SUCCESS,
            setup -> xcodebuildAtGate(new KeyedTap(setup), PausingSession.Moment.AFTER_REPLY)),
        Arm.of(
            "xcodebuild-during-restart",
            "Is a failed restart a no, which the key may try again?",
            "kill xcodebuild before it has started the new runner",
            SUCCESS,
            ToolArms::xcodebuildDuringRestart));
  }

  private static List<Arm> curl() {
    return List.of(
        Arm.of(
            "curl-before-write",
            "Does a fence settle a send whose child was killed?",
            "kill xcrun just before it becomes the tap's curl",
            SUCCESS,
            ToolArms::curlBeforeWrite),
        Arm.of(
            "curl-after-write",
            "Does the caller wait for a tap whose curl is gone?",
            "kill curl while the runner holds the tap",
            SUCCESS,
            ToolArms::curlAfterWrite),
        Arm.of(
            "curl-after-effect",
            "Does the journal give the result over the same route?",
            "kill curl while the reply is withheld",
            SUCCESS,
            ToolArms::curlAfterEffect),
        Arm.of(
            "curl-during-reply",
            "Is half a reply treated as none?",
            "kill curl when it has half of the reply",
            SUCCESS,
            ToolArms::curlDuringReply));
  }

  private static void xcodebuildAtGate(KeyedTap tap, PausingSession.Moment moment)
      throws Exception {
    ChildJvm caller = tap.reach(moment);
    tap.setup().kill(tap.setup().xcodebuild());
    tap.finish(caller);
    tap.resume();
  }

  private static void xcodebuildInDelay(KeyedTap tap, StubFault.Phase phase, int effects)
      throws Exception {
    ChildJvm caller =
        tap.reach(
            StubFault.on("tap", phase, "delay").with("millis", CallerArms.HOLD.toMillis()),
            "delay");
    tap.setup().kill(tap.setup().xcodebuild());
    tap.expectEffects(effects);
    tap.finish(caller);
    tap.resume();
  }

  private static void xcodebuildDuringRestart(ArmSetup setup) throws Exception {
    KeyedTap tap = new KeyedTap(setup);
    tap.leaveDeadRunner();
    tap.stallNextStart();
    ChildJvm caller = tap.start();
    setup.untilStruck("delay");
    setup.kill(setup.xcodebuild());
    tap.finish(caller);
    tap.resume();
  }

  private static void curlBeforeWrite(ArmSetup setup) throws Exception {
    KeyedTap tap = byCurl(setup);
    ChildJvm caller = tap.reach(PausingSession.Moment.BEFORE_WRITE);
    setup.stub().inject(StubFault.of("hang").with("tool", "simctl").with("command", "spawn"));
    caller.release();
    setup.untilStruck("hang");
    // The stand-in is a script that sleeps in a loop, below the shell that watches over it.
    setup.kill(
        caller
            .handle()
            .children()
            .flatMap(ProcessHandle::children)
            .filter(process -> process.info().commandLine().orElse("").contains("simctl spawn"))
            .findFirst()
            .orElseThrow());
    tap.finish(caller);
    tap.expectEffects(0);
    tap.resume();
  }

  private static void curlAfterWrite(ArmSetup setup) throws Exception {
    KeyedTap tap = byCurl(setup);
    killCurl(tap, tap.reachAfterWrite(CallerArms.HOLD), 0);
  }

  private static void curlAfterEffect(ArmSetup setup) throws Exception {
    KeyedTap tap = byCurl(setup);
    killCurl(tap, tap.reachAfterEffect(true), 1);
  }

  private static void curlDuringReply(ArmSetup setup) throws Exception {
    KeyedTap tap = byCurl(setup);
    killCurl(tap, tap.reach(StubFault.on("tap", StubFault.Phase.MID_REPLY, "hang"), "hang"), 1);
  }

  private static KeyedTap byCurl(ArmSetup setup) {
    KeyedTap tap = new KeyedTap(setup);
    tap.leaveRunner();
    setup.stub().inject(StubFault.of("blockDirect"));
    return tap;
  }

  private static void killCurl(KeyedTap tap, ChildJvm caller, int effects) throws Exception {
    tap.setup()
        .kill(
            caller
                .handle()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/curl"))
                .findFirst()
                .orElseThrow());
    tap.expectEffects(effects);
    tap.finish(caller);
    tap.resume();
  }
}
