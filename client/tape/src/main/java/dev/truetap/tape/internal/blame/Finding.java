package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.Difference;
import java.util.List;

/** What patching one candidate showed. */
public record Finding(Difference candidate, Verdict verdict, String why, List<Try> tries) {

  /** Whether the good reply at this step was enough. */
  public enum Verdict {
    RECOVERED,
    NOT_RECOVERED,
    INCONCLUSIVE
  }

  /** A verdict needs every try to agree. */
  static Finding of(Difference candidate, List<Try> tries) {
    for (Try each : tries) {
      if (each.followed() == Try.Followed.UNCLEAR) {
        return new Finding(candidate, Verdict.INCONCLUSIVE, each.why(), tries);
      }
    }
    Try first = tries.get(0);
    if (tries.stream().anyMatch(each -> each.followed() != first.followed())) {
      return new Finding(
          candidate, Verdict.INCONCLUSIVE, "the same replies led to different runs", tries);
    }
    Verdict verdict =
        first.followed() == Try.Followed.GOOD ? Verdict.RECOVERED : Verdict.NOT_RECOVERED;
    return new Finding(candidate, verdict, first.why(), tries);
  }
}
