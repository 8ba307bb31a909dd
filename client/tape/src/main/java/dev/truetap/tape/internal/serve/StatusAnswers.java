package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.Entry;
import dev.truetap.tape.internal.format.Stable;
import java.util.ArrayList;
import java.util.List;

/**
 * One recorded run of status polls about one command.
 *
 * <p>The journal changes with time, not with being asked. So a changed answer comes about when it
 * did in the recording, however often the program polls: a call that ran out of time before the
 * journal knew still ends as unknown, and a later call with the same key still settles it.
 */
final class StatusAnswers {
  /** Well inside the time that a client waits for a probe. */
  private static final long SLACK_MS = 1_000;

  private final List<Entry> entries = new ArrayList<>();
  private int served = -1;
  private int change;

  void add(Entry status) {
    entries.add(status);
  }

  /** The next answer, {@code elapsedMs} after the command that these polls follow. */
  Cue next(long elapsedMs) {
    if (served < 0) {
      return moveToChange(0);
    }
    if (change == entries.size()) {
      return Cue.of(entries.get(served));
    }
    long earlyMs = entries.get(change).sinceMs() - elapsedMs;
    boolean repeatsLeft = served + 1 < change;
    if (earlyMs < -SLACK_MS || (!repeatsLeft && earlyMs <= SLACK_MS)) {
      return moveToChange(Math.max(0, earlyMs));
    }
    served += repeatsLeft ? 1 : 0;
    return Cue.of(entries.get(served));
  }

  private Cue moveToChange(long holdMs) {
    served = change;
    String answer = digest(served);
    do {
      change++;
    } while (change < entries.size() && digest(change).equals(answer));
    return new Cue(entries.get(served), List.of(), holdMs);
  }

  private String digest(int index) {
    return Stable.digest(entries.get(index).load().outcome());
  }
}
