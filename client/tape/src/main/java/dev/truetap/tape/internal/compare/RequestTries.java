package dev.truetap.tape.internal.compare;

import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.StableJson;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeOutcome;
import java.util.List;
import java.util.stream.Stream;

/**
 * One request as the program experienced it.
 *
 * @param failures earlier tries that came to nothing: lost reads, or refused mutations
 * @param last the try that counted
 * @param statuses the probes that asked about it
 */
public record RequestTries(List<TapeEntry> failures, TapeEntry last, List<TapeEntry> statuses) {

  public List<TapeEntry> entries() {
    return Stream.of(failures, List.of(last), statuses).flatMap(List::stream).toList();
  }

  public Effect effect() {
    return Effect.of(last, statuses);
  }

  /** The reply that the program ended up with, or else the fault. */
  TapeOutcome settled() {
    return Effect.settled(last, statuses);
  }

  /** Whether a read ended in a way that makes the client send it again. */
  boolean toldNothing() {
    return !(settled() instanceof TapeOutcome.Reply reply)
        || reply.code().equals("RUNNER_BUSY")
        || (last.faulted() && reply.ok() && reply.data().isEmpty());
  }

  /** Equal for two turns exactly when a program cannot tell them apart. */
  String signature() {
    return failures.isEmpty() + " " + last.faulted() + " " + StableJson.digest(settled());
  }
}
