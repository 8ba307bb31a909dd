package dev.truetap.conformance.arms;

import dev.truetap.Device;
import dev.truetap.Receipt;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Engine;
import dev.truetap.internal.dispatch.Events;
import dev.truetap.internal.dispatch.Limits;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.LocalExecutor;
import dev.truetap.internal.process.GracefulStop;
import dev.truetap.internal.time.Clock;
import java.time.Duration;
import java.util.List;

/** The program that the arms kill: one tap under a key, and its claim as the last line. */
public final class Caller {
  /** Its line on stderr when the JVM begins to exit. */
  static final String EXITING = "exiting";

  private static final int TRIES = 3;

  /** How the caller treats its tap. All but the first are wrong on purpose. */
  enum Habit {
    HONEST,
    /** Uses no key, and taps again until it is told of a success. */
    ALWAYS_RETRIES,
    /** Reports every failure as {@code no}. */
    ALWAYS_SAYS_NO
  }

  private Caller() {}

  /** The arguments are a habit, a moment to wait at, and the timeout in seconds. */
  public static void main(String[] arguments) {
    Habit habit = Habit.valueOf(arguments[0]);
    Duration timeout = Duration.ofSeconds(Long.parseLong(arguments[2]));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println(EXITING)));
    GracefulStop.Hold untilPrinted = GracefulStop.report();
    Claim claim;
    try (Device opened =
        Truetap.builder().target(Target.stub()).timeout(timeout).keepRunning(true).open()) {
      Device device = gated(opened, PausingSession.Moment.valueOf(arguments[1]));
      claim = tap(habit == Habit.ALWAYS_RETRIES ? device : device.withKey("order-17"));
      for (int tries = 1;
          habit == Habit.ALWAYS_RETRIES && failed(claim) && tries < TRIES;
          tries++) {
        claim = tap(device);
      }
    }
    boolean lies = habit == Habit.ALWAYS_SAYS_NO && failed(claim);
    System.out.println(Json.text(lies ? Claim.of(Claim.Verdict.NO) : claim));
    untilPrinted.close();
  }

  private static boolean failed(Claim claim) {
    return claim.verdict() != Claim.Verdict.SUCCESS;
  }

  private static Claim tap(Device device) {
    try {
      Receipt receipt = device.tap(5, 300);
      return new Claim(
          Claim.Verdict.SUCCESS, receipt.steps(), receipt.replayed() ? "replayed" : "");
    } catch (TruetapException e) {
      return new Claim(
          Claim.Verdict.of(e.dispatched().toString()), e.details().completedSteps(), e.row());
    }
  }

  private static Device gated(Device device, PausingSession.Moment moment) {
    LocalExecutor local = ExecutorDevice.local(device);
    Engine engine =
        new Engine(
            new PausingSession(local.engine().session(), moment),
            Clock.SYSTEM,
            Limits.DEFAULT,
            new Events(List.of()));
    return new ExecutorDevice(
        new LocalExecutor(engine, local.ledger(), local.home()),
        ExecutorDevice.of(device).options());
  }
}
