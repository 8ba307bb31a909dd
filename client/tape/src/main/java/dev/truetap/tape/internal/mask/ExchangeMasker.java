package dev.truetap.tape.internal.mask;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.tape.internal.format.TapeExchange;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** Masks the exchanges of one recording, each by the text that was typed up to its request. */
public final class ExchangeMasker {
  private final AtomicReference<Mask> mask;
  private final Set<String> typingIds = ConcurrentHashMap.newKeySet();

  public ExchangeMasker(boolean masked) {
    this.mask = new AtomicReference<>(Mask.start(masked));
  }

  /** Takes note of a request as it leaves, and returns what masks its exchange. */
  public UnaryOperator<TapeExchange> before(TapeRequest request) {
    Mask typed = mask.updateAndGet(before -> before.with(request));
    if (!request.kind().isProbe() && request.traits().carriesText()) {
      typingIds.add(request.subjectId());
    }
    return plain -> {
      TapeOutcome kept =
          request.kind() == TapeRequest.Kind.WITNESS_CHECK
              ? withoutWitnessReply(plain.outcome())
              : plain.outcome();
      TapeOutcome hidden =
          typingIds.contains(request.subjectId()) ? typed.hideTyping(kept) : typed.hide(kept);
      return new TapeExchange(plain.atMs(), plain.tookMs(), typed.hide(request), hidden);
    };
  }

  /** The journal repeats the reply of the witness, which may have been a command that typed. */
  private static TapeOutcome withoutWitnessReply(TapeOutcome outcome) {
    if (outcome instanceof TapeOutcome.Reply reply && reply.data() instanceof ObjectNode entry) {
      TapeOutcome.Reply bare = TapeOutcome.Reply.empty();
      ((ObjectNode) bare.data())
          .setAll(entry.deepCopy().retain("lifecycleState", "lifecycleCommand"));
      return bare;
    }
    return outcome;
  }
}
