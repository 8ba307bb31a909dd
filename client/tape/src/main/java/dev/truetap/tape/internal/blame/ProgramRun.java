package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.format.Ending;

/**
 * One run of the program under blame.
 *
 * @param why the ground for {@code followed}, for people
 */
public record ProgramRun(Followed followed, Ending ending, String why) {

  /** Which recorded run a try went like. */
  public enum Followed {
    GOOD,
    BAD,
    NEITHER,
    UNCLEAR;

    static Followed of(boolean likeGood, boolean likeBad) {
      if (likeGood == likeBad) {
        return likeGood ? UNCLEAR : NEITHER;
      }
      return likeGood ? GOOD : BAD;
    }

    String describe() {
      return switch (this) {
        case GOOD -> "the program followed the good run";
        case BAD -> "the program followed the bad run";
        case NEITHER -> "the program followed neither run";
        case UNCLEAR ->
            "the two runs make the same requests and end alike, so nothing tells them apart";
      };
    }
  }
}
