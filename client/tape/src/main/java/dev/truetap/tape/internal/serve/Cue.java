package dev.truetap.tape.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.Entry;
import dev.truetap.tape.internal.format.Outcome;
import dev.truetap.tape.internal.mask.Mask;
import java.util.List;

/**
 * The recorded exchange that answers a request.
 *
 * @param statuses for a mutation, the recorded probes that asked about it
 * @param holdMs how long to keep the answer back, because it came later in the recording
 */
public record Cue(Entry entry, List<Entry> statuses, long holdMs) {

  static Cue of(Entry entry) {
    return new Cue(entry, List.of(), 0);
  }

  public Effect effect() {
    return Effect.of(entry, statuses);
  }

  /** The recorded outcome, with this run's typed text and command id in it. */
  public Outcome play(Call call, Mask mask) throws InterruptedException {
    call.pause(holdMs);
    Outcome outcome = mask.reveal(entry.load().outcome());
    if (outcome instanceof Outcome.Reply reply
        && reply.data() instanceof ObjectNode data
        && data.has("commandId")) {
      data.put("commandId", call.request().subjectId());
    }
    return outcome;
  }
}
