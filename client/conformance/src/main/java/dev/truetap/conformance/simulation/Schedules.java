package dev.truetap.conformance.simulation;

import static dev.truetap.StubFault.Phase.AFTER_ACCEPT;
import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;
import static dev.truetap.StubFault.Phase.MID_REPLY;

import dev.truetap.Attempt.Route;
import dev.truetap.StubFault.Phase;
import dev.truetap.conformance.simulation.Fault.Memory;
import dev.truetap.conformance.simulation.Fault.RequestType;
import dev.truetap.conformance.simulation.Fault.Strike;
import dev.truetap.conformance.simulation.Schedule.InitialState;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Draws a schedule from a seed. The same seed gives the same schedule on every JDK. */
public final class Schedules {
  /** The deadline of a schedule that the stub can stage. */
  private static final int STAGED_TIMEOUT = 4_000;

  private static final int IN_TIME = 300;
  private static final int TOO_LATE = 6_000;
  private static final int BRIEFLY = 150;

  private final Random random;
  private final List<Fault> faults = new ArrayList<>();
  private int timeout = STAGED_TIMEOUT;
  private boolean staged;

  private Schedules(long seed) {
    // Random's first draws from neighbouring seeds are alike, so the seed is scrambled.
    long mixed = seed * 0x9E3779B97F4A7C15L;
    random = new Random(mixed ^ (mixed >>> 29));
  }

  /** Any faults, at any time. One in ten is the {@link #staged} schedule of that seed. */
  public static Schedule any(long seed) {
    return seed % 10 == 0 ? staged(seed) : new Schedules(seed).any();
  }

  /** Faults that the stub can stage, with times far enough apart to survive a real clock. */
  public static Schedule staged(long seed) {
    return new Schedules(seed).staged();
  }

  private Schedule any() {
    timeout =
        chance(8) ? 1 + random.nextInt(2_000) : pick(45_000, 45_000, 20_000, 10_000, 10_000, 6_000);
    boolean attached = chance(15);
    if (chance(75)) {
      faults.add(wire(RequestType.MUTATION));
    }
    for (int more = random.nextInt(5); more > 0; more--) {
      faults.add(anyFault());
    }
    add(20, this::onFence);
    add(4, () -> wire(RequestType.WITNESS));
    if (attached) {
      add(50, () -> new Fault.Rebirth(span()));
      // A death after the effect is what makes a reborn runner a danger.
      add(20, () -> strike(RequestType.MUTATION, AFTER_EFFECT, Fault.Kind.DIE, 0));
      add(15, () -> new Fault.Crowd(crowd(), span()));
    }
    add(
        10,
        () ->
            new Fault.Keyed(
                pick(-1, 0, 0, 1 + random.nextInt(300), span()), span(), chance(70) ? 0 : crowd()));
    CallShape shape = chance(8) ? pick(CallShape.OPEN_URL, CallShape.OPEN_URL_AND_TAP) : shape();
    if (shape.opensUrl()) {
      add(70, this::onSimctl);
    }
    InitialState initialState =
        attached || chance(75)
            ? pick(InitialState.WARM, InitialState.COLD)
            : pick(InitialState.values());
    return new Schedule(shape, initialState, attached, pick(1, 1, 1, 0, 2), timeout, faults);
  }

  private Schedule staged() {
    staged = true;
    boolean attached = chance(15);
    add(75, () -> wire(RequestType.MUTATION));
    add(35, () -> answer(RequestType.MUTATION));
    add(20, () -> chance(70) ? wire(RequestType.READ) : answer(RequestType.READ));
    add(20, this::onStatus);
    dropRaces();
    add(
        10,
        () ->
            strike(RequestType.UPTIME, BEFORE_ACCEPT, pick(Fault.Kind.CLOSE, Fault.Kind.RESET), 0));
    add(10, Fault.DirectBlocked::new);
    add(10, Fault.StartFails::new);
    InitialState initialState =
        attached || chance(94)
            ? pick(InitialState.WARM, InitialState.COLD)
            : pick(InitialState.DEAD, InitialState.MARKED, InitialState.CRASH_LOOP);
    CallShape shape = shape();
    int restarts = pick(1, 1, 1, 0);
    add(15, this::onFence);
    return new Schedule(shape, initialState, attached, restarts, timeout, faults);
  }

  /** A runner that stops at the first question may or may not have acted by then. */
  private void dropRaces() {
    boolean askedEarly =
        faults.stream()
            .anyMatch(
                fault ->
                    fault instanceof Strike strike
                        && strike.type() == RequestType.MUTATION
                        && strike.phase() == AFTER_ACCEPT);
    faults.removeIf(
        fault ->
            askedEarly
                && fault instanceof Strike strike
                && strike.type() == RequestType.STATUS
                && strike.kind().reach() == Fault.Kind.Reach.PROCESS);
  }

  private CallShape shape() {
    return chance(40)
        ? CallShape.TAP
        : pick(
            CallShape.TAP,
            CallShape.READ,
            CallShape.SEQUENCE,
            CallShape.FIND_AND_TAP,
            CallShape.TWO_TAPS,
            CallShape.SERIES);
  }

  private Fault anyFault() {
    return switch (random.nextInt(16)) {
      case 0, 1 -> answer(RequestType.MUTATION);
      case 2 -> wire(RequestType.MUTATION);
      case 3 -> chance(70) ? wire(RequestType.READ) : answer(RequestType.READ);
      case 4, 5 -> onStatus();
      case 6 -> wire(RequestType.UPTIME);
      case 7 -> new Fault.DirectBlocked();
      case 8 -> pick(new Fault.StartFails(), new Fault.Unkillable());
      case 9 -> new Fault.SlowStart(pick(100, 90_000, 119_990, 130_000));
      case 10 -> new Fault.LogLag(span());
      case 11, 12 -> new Fault.Cut(pick(Fault.Victim.values()), span());
      default ->
          new Fault.Outage(
              pick(List.of(Route.DIRECT), List.of(Route.SIMCTL), List.of(Route.values())),
              pick(Fault.Behaviour.values()),
              span(),
              span());
    };
  }

  /** Around the two sizes that matter: the journal's 64 entries, and its 4,096 closed ids. */
  private int crowd() {
    return pick(10, 62, 63, 64, 5_000, 5_000);
  }

  private Strike onFence() {
    return switch (random.nextInt(6)) {
      case 0, 1 ->
          strike(
              RequestType.FENCE,
              BEFORE_ACCEPT,
              pick(Fault.Kind.BUSY, Fault.Kind.BUSY, Fault.Kind.WEDGED),
              0);
      case 2 ->
          strike(RequestType.FENCE, BEFORE_ACCEPT, Fault.Kind.LATE, staged ? IN_TIME : span());
      case 3 ->
          strike(RequestType.FENCE, AFTER_ACCEPT, Fault.Kind.DELAY, staged ? IN_TIME : span());
      default ->
          staged
              ? strike(RequestType.FENCE, pick(BEFORE_ACCEPT, AFTER_EFFECT), Fault.Kind.CLOSE, 0)
              : wire(RequestType.FENCE);
    };
  }

  private Strike onSimctl() {
    Phase phase = pick(BEFORE_ACCEPT, AFTER_EFFECT);
    return switch (random.nextInt(4)) {
      case 0 -> strike(RequestType.SIMCTL, BEFORE_ACCEPT, Fault.Kind.NOT_FOUND, 0);
      case 1 -> strike(RequestType.SIMCTL, phase, Fault.Kind.RECORDED_FAILURE, 0);
      default -> strike(RequestType.SIMCTL, phase, Fault.Kind.DELAY, span());
    };
  }

  private Strike onStatus() {
    return chance(12)
        ? new Strike(
            RequestType.STATUS, BEFORE_ACCEPT, Fault.Kind.INVALID, 0, -1, 0, Memory.WHOLE, true)
        : wire(RequestType.STATUS);
  }

  /** A fault of the connection or the process. A staged one that costs a restart is rarer. */
  private Strike wire(RequestType type) {
    Phase phase = pick(BEFORE_ACCEPT, AFTER_ACCEPT, AFTER_EFFECT, AFTER_EFFECT, MID_REPLY);
    if (chance(staged ? 9 : 25)) {
      Fault.Kind kind =
          pick(Fault.Kind.DIE, Fault.Kind.DIE, Fault.Kind.FREEZE, Fault.Kind.SHUT_PORT);
      return strike(type, phase, kind, kind == Fault.Kind.SHUT_PORT ? -1 : 0);
    }
    return switch (random.nextInt(10)) {
      case 0 -> strike(type, phase, Fault.Kind.HANG, 0);
      case 1 -> strike(type, BEFORE_ACCEPT, Fault.Kind.LATE, delay());
      case 2 ->
          staged && type != RequestType.MUTATION
              ? strike(type, phase, Fault.Kind.CLOSE, 0)
              : strike(type, phase, Fault.Kind.SHUT_PORT, staged ? BRIEFLY : span());
      default ->
          strike(
              type,
              phase,
              pick(
                  Fault.Kind.CLOSE,
                  Fault.Kind.CLOSE,
                  Fault.Kind.RESET,
                  Fault.Kind.GARBAGE,
                  Fault.Kind.PROXY_ERROR),
              0);
    };
  }

  private Strike answer(RequestType type) {
    Phase before = pick(BEFORE_ACCEPT, AFTER_ACCEPT);
    Phase after = pick(AFTER_EFFECT, MID_REPLY);
    return switch (random.nextInt(10)) {
      case 0, 1 ->
          strike(
              type,
              before,
              staged
                  ? pick(Fault.Kind.NOT_FOUND, Fault.Kind.BUSY)
                  : pick(Fault.Kind.NOT_FOUND, Fault.Kind.BUSY, Fault.Kind.INVALID),
              0);
      case 2 -> strike(type, pick(before, after), Fault.Kind.RECORDED_FAILURE, 0);
      case 3 ->
          chance(50)
              ? strike(type, before, Fault.Kind.WEDGED, 0)
              : strike(type, after, Fault.Kind.FATAL, 0);
      case 4 -> strike(type, after, Fault.Kind.UNUSABLE, 0);
      case 5, 6 ->
          strike(
              type,
              after,
              type == RequestType.READ ? Fault.Kind.UNUSABLE : Fault.Kind.FAIL_STEP,
              random.nextInt(2));
      default ->
          strike(type, staged ? AFTER_ACCEPT : pick(before, after), Fault.Kind.DELAY, delay());
    };
  }

  private Strike strike(RequestType type, Phase phase, Fault.Kind kind, int amount) {
    boolean once = type == RequestType.MUTATION ? staged || chance(90) : chance(50);
    boolean queued =
        type == RequestType.MUTATION || type == RequestType.READ || type == RequestType.FENCE;
    return new Strike(
        type,
        phase,
        kind,
        type != RequestType.UPTIME && chance(15) ? 1 : 0,
        once ? 1 : staged && type == RequestType.UPTIME ? 2 : pick(2, 3, staged ? 3 : 12, -1),
        amount,
        queued && chance(30) ? pick(Memory.NO_REPLY, Memory.EVICTED) : Memory.WHOLE,
        !queued || chance(75));
  }

  private int delay() {
    return staged ? pick(IN_TIME, IN_TIME, IN_TIME, TOO_LATE) : span();
  }

  /** A length of time, most often near one that matters: the write, a probe or the deadline. */
  private int span() {
    return switch (random.nextInt(5)) {
      case 0 -> random.nextInt(100);
      case 1 -> random.nextInt(1_000);
      case 2 -> random.nextInt(8_000);
      case 3 -> Math.max(0, timeout - random.nextInt(7_000));
      default -> random.nextInt(2 * timeout);
    };
  }

  private void add(int percent, Supplier<Fault> fault) {
    if (chance(percent)) {
      faults.add(fault.get());
    }
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
