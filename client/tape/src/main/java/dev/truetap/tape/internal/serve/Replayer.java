package dev.truetap.tape.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.wire.Request;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.mask.Mask;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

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
    void answered(TapeRequest request, Optional<TapeEntry> entry, boolean refused);

    void missed(Miss miss);
  }

  private final TapeCursor cursor;
  private final MissHandler missHandler;
  private final Predicate<TapeEntry> leaveAfter;
  private final Listener listener;
  private final long startNanos = System.nanoTime();
  private volatile Mask mask;
  private volatile boolean left;

  /** The id of the mutation that waits its turn at a live target, which has not heard of it yet. */
  private volatile @Nullable String heldMutation;

  /**
   * Starts at the first entry.
   *
   * @param leaveAfter picks the entries after which the rest of the tape no longer applies
   */
  public Replayer(
      List<TapeEntry> entries,
      boolean masked,
      MissHandler missHandler,
      Predicate<TapeEntry> leaveAfter,
      Listener listener) {
    this.cursor = new TapeCursor(entries);
    this.mask = Mask.start(masked);
    this.missHandler = missHandler;
    this.leaveAfter = leaveAfter;
    this.listener = listener;
  }

  @Override
  public TapeOutcome respond(IncomingCall call) throws InterruptedException {
    Mask typed = mask.with(call.request());
    TapeRequest request = typed.hide(call.request());
    if (request.kind() == TapeRequest.Kind.STATUS && request.subjectId().equals(heldMutation)) {
      return started();
    }
    boolean onTape = !left || request.kind().followsUp();
    Optional<TapeCursor.Answer> answer = onTape ? cursor.match(request) : Optional.empty();
    if (answer.isEmpty()) {
      return switch (request.kind()) {
        case UPTIME -> uptime(call);
        case WITNESS -> witness(call);
        case FENCE, WITNESS_CHECK -> unrecordedFence(call, request, typed);
        case MUTATION, READ, STATUS -> miss(call, request, typed);
      };
    }
    if (request.kind() == TapeRequest.Kind.MUTATION) {
      return mutate(call, request, typed, answer.get());
    }
    if (request.kind() == TapeRequest.Kind.READ) {
      cursor.answerStatusAs(request, answer.get().entry());
      listener.answered(request, Optional.of(answer.get().entry()), false);
    }
    return answer.get().play(call, typed);
  }

  private TapeOutcome mutate(
      IncomingCall call, TapeRequest request, Mask typed, TapeCursor.Answer answer)
      throws InterruptedException {
    mask = typed;
    heldMutation = request.subjectId();
    Optional<TapeOutcome> truth;
    try {
      truth = missHandler.keepUp(call, answer);
    } finally {
      heldMutation = null;
    }
    if (truth.isPresent()) {
      left = true;
      listener.missed(new Miss(request, Optional.of(answer.entry()), Miss.Handling.OVERRULED));
      listener.answered(
          request, Optional.empty(), Effect.of(request, truth.get()) == Effect.REFUSED);
      return truth.get();
    }
    // Only now may status probes get the tape's "completed": the live target has agreed with it.
    cursor.answerStatusAs(request, answer.entry());
    left = leaveAfter.test(answer.entry());
    listener.answered(request, Optional.of(answer.entry()), answer.effect() == Effect.REFUSED);
    return answer.play(call, typed);
  }

  /** A client probes at times that vary, so a probe that the tape lacks finds the runner alive. */
  private TapeOutcome uptime(IncomingCall call) throws InterruptedException {
    Optional<TapeOutcome> elsewhere = left ? missHandler.answer(call, mask) : Optional.empty();
    return elsewhere.orElseGet(this::alive);
  }

  /** No tape holds witnesses. The runner refuses one, which is all that a client looks for. */
  private TapeOutcome witness(IncomingCall call) throws InterruptedException {
    Optional<TapeOutcome> elsewhere = left ? missHandler.answer(call, mask) : Optional.empty();
    return elsewhere.orElseGet(
        () -> TapeOutcome.Reply.error(200, "INVALID_ARGS", "appState requires appBundleId"));
  }

  /**
   * The recorded client may have tried no fence, or had no time for one. That is no miss: the
   * answer proves nothing, and the client goes on with the polls that the tape has.
   */
  private TapeOutcome unrecordedFence(IncomingCall call, TapeRequest request, Mask typed)
      throws InterruptedException {
    Optional<TapeOutcome> elsewhere =
        cursor.answered(request) ? Optional.empty() : missHandler.answer(call, typed);
    String code = request.kind() == TapeRequest.Kind.FENCE ? "TAPE_MISS" : "INVALID_ARGS";
    return elsewhere.orElseGet(() -> TapeOutcome.Reply.error(200, code, "the tape has no fence"));
  }

  private static TapeOutcome started() {
    TapeOutcome.Reply reply = TapeOutcome.Reply.empty();
    ((ObjectNode) reply.data()).put("lifecycleState", "started");
    return reply;
  }

  private TapeOutcome alive() {
    TapeOutcome.Reply reply = TapeOutcome.Reply.empty();
    ((ObjectNode) reply.data())
        .put("currentUptimeMs", (System.nanoTime() - startNanos) / 1_000_000);
    return reply;
  }

  private TapeOutcome miss(IncomingCall call, TapeRequest request, Mask typed)
      throws InterruptedException {
    Optional<TapeOutcome> elsewhere = missHandler.answer(call, typed);
    Optional<TapeEntry> expected = left ? Optional.empty() : cursor.expected(request);
    if (elsewhere.isEmpty()) {
      Miss miss = new Miss(request, expected, Miss.Handling.FAILED);
      if (!request.json().has(Request.OPTIONAL)) {
        listener.missed(miss);
      }
      // Of a status probe, INVALID_ARGS says only that asking again is no use.
      String code = request.kind() == TapeRequest.Kind.STATUS ? "INVALID_ARGS" : "TAPE_MISS";
      return TapeOutcome.Reply.error(200, code, "the tape " + miss.describe());
    }
    if (request.kind().isProbe()) {
      return elsewhere.get();
    }
    if (!left) {
      listener.missed(new Miss(request, expected, Miss.Handling.RELAYED));
    }
    if (request.kind() == TapeRequest.Kind.MUTATION) {
      mask = typed;
      left = true;
    }
    listener.answered(
        request, Optional.empty(), Effect.of(request, elsewhere.get()) == Effect.REFUSED);
    return elsewhere.get();
  }

  /** The recorded mutations that the program has not asked for; none once it has gone elsewhere. */
  public List<TapeEntry> unplayed() {
    return left ? List.of() : cursor.unplayed();
  }
}
