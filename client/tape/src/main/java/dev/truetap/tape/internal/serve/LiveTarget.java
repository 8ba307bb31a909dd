package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.mask.Mask;
import java.util.List;
import java.util.Optional;

/**
 * A live runner kept in step with the tape, so that the program can go on there at any point. Each
 * mutation is forwarded as the program sends it, once at most, in order with its simctl calls.
 */
public final class LiveTarget implements MissHandler {
  /** Leaves most of a call's usual deadline for the command itself. */
  private static final long LONGEST_PAUSE_MS = 10_000;

  /** What, beside ok and the code, tells a client how much of a mutation was done. */
  private static final List<String> PROGRESS =
      List.of("completedSteps", "failedStepIndex", "verification");

  private final Relay relay;
  private long lastMutationNanos = System.nanoTime();

  public LiveTarget(Relay relay) {
    this.relay = relay;
  }

  @Override
  public Optional<TapeOutcome> answer(IncomingCall call, Mask mask) throws InterruptedException {
    return Optional.of(relay.respond(call));
  }

  @Override
  public Optional<TapeOutcome> keepUp(IncomingCall call, TapeCursor.Answer answer)
      throws InterruptedException {
    // The program is about to hear that this did not happen, and may repeat it.
    Effect effect = answer.effect();
    if (effect == Effect.REFUSED || effect == Effect.UNSEEN) {
      return Optional.empty();
    }
    // The tape answered the waits at once, but a real screen needs the time that it had before.
    long sinceMs = (System.nanoTime() - lastMutationNanos) / 1_000_000;
    call.pause(Math.min(LONGEST_PAUSE_MS, answer.entry().sinceMs()) - sinceMs);
    TapeOutcome live = relay.respond(call);
    lastMutationNanos = System.nanoTime();
    return agrees(call.request(), Effect.settled(answer.entry(), answer.statuses()), live)
        ? Optional.empty()
        : Optional.of(live);
  }

  private static boolean agrees(TapeRequest request, TapeOutcome recorded, TapeOutcome live) {
    if (!(live instanceof TapeOutcome.Reply actual)) {
      return false;
    }
    // The tape makes the client say unknown, which is still true if the mutation succeeded.
    if (actual.ok() && Effect.of(request, recorded) == Effect.UNDECIDED) {
      return true;
    }
    return recorded instanceof TapeOutcome.Reply taped
        && taped.ok() == actual.ok()
        && taped.code().equals(actual.code())
        && PROGRESS.stream()
            .allMatch(name -> taped.data().path(name).equals(actual.data().path(name)));
  }
}
