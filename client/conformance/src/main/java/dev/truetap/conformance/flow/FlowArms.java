package dev.truetap.conformance.flow;

import static dev.truetap.conformance.oracle.Claim.Verdict.SUCCESS;

import dev.truetap.StubFault;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.arms.Arm;
import dev.truetap.conformance.arms.ArmSetup;
import dev.truetap.conformance.arms.ChildJvm;
import dev.truetap.conformance.oracle.Violation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Arms that kill the shop's flow and resume it. None may lead to a second charge. */
public final class FlowArms {
  /** The mutations of the flow that go through the runner, and not through simctl. */
  private static final int RUNNER_MUTATIONS = 13;

  private FlowArms() {}

  /** The arms about the payment alone. */
  public static List<Arm> atThePayment() {
    return List.of(
        Arm.of(
            "flow-pay-held",
            "Does a resume wait for a payment that has yet to land?",
            "kill the run while the runner holds the tap on Pay",
            SUCCESS,
            FlowArms::held),
        Arm.of(
            "flow-pay-never-arrived",
            "Does a resume pay, without a person, for a tap that never got in?",
            "kill the run while the tap on Pay is swallowed",
            SUCCESS,
            FlowArms::neverArrived),
        Arm.of(
            "flow-pay-proof-lost",
            "Does a payment without proof wait for a person, and then count?",
            "kill the run and the runner after the charge",
            SUCCESS,
            FlowArms::proofLost),
        Arm.of(
                "flow-control-rerun",
                "Would these arms notice a second charge?",
                "kill the run after the charge, and start it anew",
                SUCCESS,
                FlowArms::rerun)
            .caughtAs(Violation.DOUBLED_EFFECT));
  }

  /** The arms that kill one run again and again, once at each place of a kind. */
  public static List<Arm> sweeps() {
    return List.of(
        Arm.of(
            "flow-every-boundary",
            "Does a resume go on with the very next step?",
            "kill the run after each step",
            SUCCESS,
            setup -> sweep(setup, PausingRun.Moment.BOUNDARY)),
        Arm.of(
            "flow-every-intent",
            "Is a step that was never sent done by the resume?",
            "kill the run after each intent",
            SUCCESS,
            setup -> sweep(setup, PausingRun.Moment.AFTER_INTENT)),
        Arm.of(
            "flow-every-verdict",
            "Does the ledger stand in for a lost verdict?",
            "kill the run before each verdict",
            SUCCESS,
            setup -> sweep(setup, PausingRun.Moment.BEFORE_VERDICT)),
        Arm.of(
            "flow-every-reply",
            "Does the journal stand in for a lost reply?",
            "kill the run while each mutation's reply is withheld",
            SUCCESS,
            FlowArms::everyReply),
        Arm.of(
            "flow-every-simctl",
            "Does a step inside simctl wait for a person?",
            "kill the run inside each simctl mutation",
            SUCCESS,
            FlowArms::everySimctl));
  }

  private static StubFault onPay(StubFault.Phase phase, String action) {
    return StubFault.on("tap", phase, action).with("skip", Checkout.TAPS_BEFORE_PAYING);
  }

  private static void held(ArmSetup setup) throws IOException, InterruptedException {
    Checkout checkout = new Checkout(setup, "run");
    checkout.kill(
        checkout.startUntil(onPay(StubFault.Phase.AFTER_ACCEPT, "delay").with("millis", 3000)));
    // A slow machine may have let the tap land by now, but it must have been the one on Pay.
    setup.confirm(setup.stub().count("tap") >= Checkout.TAPS_BEFORE_PAYING);
    checkout.finish();
    checkout.requireEachStepOnce();
  }

  private static void neverArrived(ArmSetup setup) throws IOException, InterruptedException {
    // With its fences refused, the first run cannot settle the tap before it is killed.
    setup.stub().inject(StubFault.on("fence", StubFault.Phase.BEFORE_ACCEPT, "close").always());
    Checkout checkout = new Checkout(setup, "run");
    checkout.swallowedOneTap();
    checkout.kill(checkout.startUntil(onPay(StubFault.Phase.BEFORE_ACCEPT, "hang")));
    setup.confirm(checkout.charges() == 0);
    setup.stub().inject(StubFault.of("clear"));
    checkout.finish();
    setup.confirm(checkout.charges() == 1);
  }

  private static Checkout killAfterCharge(ArmSetup setup) throws IOException, InterruptedException {
    Checkout checkout = new Checkout(setup, "run");
    checkout.kill(
        checkout.startUntil(onPay(StubFault.Phase.AFTER_EFFECT, "hang").with("log", false)));
    setup.confirm(checkout.charges() == 1);
    return checkout;
  }

  private static void proofLost(ArmSetup setup) throws IOException, InterruptedException {
    Checkout checkout = killAfterCharge(setup);
    setup.kill(setup.runner());
    checkout.finish();
    checkout.resolveYes();
    checkout.finish();
    checkout.requireEachStepOnce();
  }

  private static void rerun(ArmSetup setup) throws IOException, InterruptedException {
    killAfterCharge(setup);
    new Checkout(setup, "second run").finish();
  }

  private static void sweep(ArmSetup setup, PausingRun.Moment moment)
      throws IOException, InterruptedException {
    Checkout checkout = new Checkout(setup, "run");
    List<String> passed = new ArrayList<>();
    while (true) {
      ChildJvm child = checkout.start(moment, passed);
      Harness.await("the gate", () -> child.stdout().endsWith("\n") || !child.handle().isAlive());
      if (!child.stdout().startsWith(PausingRun.SIGNAL)) {
        break;
      }
      passed.add(child.stdout().substring(PausingRun.SIGNAL.length()).strip());
      checkout.kill(child);
    }
    // The flow itself is no step of its own, and its one search looks twice.
    long places =
        moment == PausingRun.Moment.BOUNDARY
            ? checkout.flow().steps().count() - 1
            : checkout.flow().steps().mapToInt(step -> step.actions().size()).sum() + 1;
    setup.confirm(passed.size() == places);
    checkout.finish();
    checkout.requireEachStepOnce();
  }

  private static void everyReply(ArmSetup setup) throws IOException, InterruptedException {
    Checkout checkout = new Checkout(setup, "run");
    for (int i = 0; i < RUNNER_MUTATIONS; i++) {
      checkout.kill(
          checkout.startUntil(StubFault.on("mutating", StubFault.Phase.AFTER_EFFECT, "hang")));
    }
    setup.confirm(checkout.charges() == 1);
    checkout.finish();
    checkout.requireEachStepOnce();
  }

  private static void everySimctl(ArmSetup setup) throws IOException, InterruptedException {
    Checkout checkout = new Checkout(setup, "run");
    for (String verb : List.of("uninstall", "install", "privacy")) {
      checkout.kill(
          checkout.startUntil(
              StubFault.on(verb, StubFault.Phase.AFTER_EFFECT, "hang").with("tool", "simctl")));
      setup.confirm(setup.stub().count(verb) == 1);
      checkout.finish();
      checkout.resolveYesOnceTheOrphanIsEnded();
    }
    checkout.finish();
    checkout.requireEachStepOnce();
  }
}
