package dev.truetap.tape.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.Entry;
import dev.truetap.tape.internal.format.Outcome;
import dev.truetap.tape.internal.format.Request;
import dev.truetap.tape.internal.mask.Mask;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Answers a program from a tape.
 *
 * <p>A miss that nothing else answers fails with {@code TAPE_MISS}, which is none of the runner's
 * codes and so proves nothing to the client. Once a mutation has been answered from elsewhere, the
 * tape no longer describes the app, and answers only status probes about the commands that it
 * answered itself.
 */
public final class Replayer implements Responder {

  /** Hears of each command in turn. Requests are masked as the tape is. */
  public interface Listener {
    /** A command got its answer: from that entry of the tape, or else from elsewhere. */
    void answered(Request request, Optional<Entry> entry, boolean refused);

    void missed(Miss miss);
  }

  private final Playhead playhead;
  private final OffTape offTape;
  private final Predicate<Entry> leaveAfter;
  private final Listener listener;
  private final long startNanos = System.nanoTime();
  private volatile Mask mask;
  private volatile boolean left;

  /**
   * Starts at the first entry.
   *
   * @param leaveAfter picks the entries after which the rest of the tape no longer applies
   */
  public Replayer(
      List<Entry> entries,
      boolean masked,
      OffTape offTape,
      Predicate<Entry> leaveAfter,
      Listener listener) {
    this.playhead = new Playhead(entries);
    this.mask = Mask.start(masked);
    this.offTape = offTape;
    this.leaveAfter = leaveAfter;
    this.listener = listener;
  }

  @Override
  public Outcome respond(Call call) throws InterruptedException {
    Mask typed = mask.with(call.request());
    Request request = typed.hide(call.request());
    boolean onTape = !left || request.kind() == Request.Kind.STATUS;
    Optional<Playhead.Answer> cue = onTape ? playhead.match(request) : Optional.empty();
    if (cue.isEmpty()) {
      return request.kind() == Request.Kind.UPTIME ? uptime(call) : miss(call, request, typed);
    }
    if (request.kind() == Request.Kind.MUTATION) {
      return mutate(call, request, typed, cue.get());
    }
    if (request.kind() == Request.Kind.READ) {
      playhead.vouchFor(request, cue.get().entry());
      listener.answered(request, Optional.of(cue.get().entry()), false);
    }
    return cue.get().play(call, typed);
  }

  private Outcome mutate(Call call, Request request, Mask typed, Playhead.Answer cue)
      throws InterruptedException {
    mask = typed;
    Optional<Outcome> truth = offTape.keepUp(call, cue);
    if (truth.isPresent()) {
      left = true;
      listener.missed(new Miss(request, Optional.of(cue.entry()), Miss.Handling.OVERRULED));
      listener.answered(
          request, Optional.empty(), Effect.of(request, truth.get()) == Effect.REFUSED);
      return truth.get();
    }
    // Only now may status probes get the tape's "completed": the live target has agreed with it.
    playhead.vouchFor(request, cue.entry());
    left = leaveAfter.test(cue.entry());
    listener.answered(request, Optional.of(cue.entry()), cue.effect() == Effect.REFUSED);
    return cue.play(call, typed);
  }

  /** A client probes at times that vary, so a probe that the tape lacks finds the runner alive. */
  private Outcome uptime(Call call) throws InterruptedException {
    Optional<Outcome> elsewhere = left ? offTape.answer(call, mask) : Optional.empty();
    return elsewhere.orElseGet(this::alive);
  }

  private Outcome alive() {
    Outcome.Reply reply = Outcome.Reply.empty();
    ((ObjectNode) reply.data())
        .put("currentUptimeMs", (System.nanoTime() - startNanos) / 1_000_000);
    return reply;
  }

  private Outcome miss(Call call, Request request, Mask typed) throws InterruptedException {
    Optional<Outcome> elsewhere = offTape.answer(call, typed);
    Optional<Entry> expected = left ? Optional.empty() : playhead.expected(request);
    if (elsewhere.isEmpty()) {
      Miss miss = new Miss(request, expected, Miss.Handling.FAILED);
      if (!request.json().has(dev.truetap.internal.wire.Request.OPTIONAL)) {
        listener.missed(miss);
      }
      // Of a status probe, INVALID_ARGS says only that asking again is no use.
      String code = request.kind() == Request.Kind.STATUS ? "INVALID_ARGS" : "TAPE_MISS";
      return Outcome.Reply.error(200, code, "the tape " + miss.describe());
    }
    if (request.kind().isProbe()) {
      return elsewhere.get();
    }
    if (!left) {
      listener.missed(new Miss(request, expected, Miss.Handling.RELAYED));
    }
    if (request.kind() == Request.Kind.MUTATION) {
      mask = typed;
      left = true;
    }
    listener.answered(
        request, Optional.empty(), Effect.of(request, elsewhere.get()) == Effect.REFUSED);
    return elsewhere.get();
  }

  /** The recorded mutations that the program has not asked for; none once it has gone elsewhere. */
  public List<Entry> unplayed() {
    return left ? List.of() : playhead.unplayed();
  }
}
