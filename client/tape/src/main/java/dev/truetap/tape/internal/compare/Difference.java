package dev.truetap.tape.internal.compare;

import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeRequest;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One place where two runs differ.
 *
 * @param good the good run's turns there: several for a run of polls, none if it has no such
 *     request
 * @param bad the same for the bad run
 */
public record Difference(Type type, List<RequestTries> good, List<RequestTries> bad) {

  /** What differs. */
  public enum Type {
    /** Both runs asked, and got different answers. A run with no turn had no trouble there. */
    REPLY,
    ONLY_IN_GOOD,
    ONLY_IN_BAD
  }

  public Optional<Integer> goodStep() {
    return first(good).map(TapeEntry::step);
  }

  public Optional<Integer> badStep() {
    return first(bad).map(TapeEntry::step);
  }

  public TapeRequest request() {
    return first(bad).or(() -> first(good)).orElseThrow().load().request();
  }

  /** How the replies differ, most telling first. Read from the tapes on each call. */
  public List<Change> changes() {
    if (type != Type.REPLY) {
      return List.of();
    }
    if (good.isEmpty() || bad.isEmpty()) {
      return List.of(
          new Change(
              "outcome",
              good.isEmpty() ? "answered" : "no answer",
              bad.isEmpty() ? "answered" : "no answer"));
    }
    return ReplyDiff.compare(good.get(good.size() - 1), bad.get(0));
  }

  private static Optional<TapeEntry> first(List<RequestTries> turns) {
    return turns.stream().findFirst().map(turn -> turn.entries().get(0));
  }

  /**
   * One thing that two replies disagree on, as text that is safe to print.
   *
   * @param good what the good run saw, or null if it was absent there
   */
  public record Change(String where, @Nullable String good, @Nullable String bad) {

    public String describe() {
      if (good == null) {
        return "+ " + where + ": " + bad;
      }
      return bad == null ? "- " + where + ": " + good : "~ " + where + ": " + good + " -> " + bad;
    }
  }
}
