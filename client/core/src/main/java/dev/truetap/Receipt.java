package dev.truetap;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a mutating call that did not fail.
 *
 * @param dispatched {@code yes}; {@code no} if the call had nothing to change; {@code unknown} only
 *     when a postcondition let the caller go on
 * @param steps how many mutating steps are proven performed
 * @param replayed whether this is the stored result of an earlier use of the key
 * @param postcondition true if a postcondition was checked and held, else null
 * @param data the data of the runner's last reply, as a JSON object, without echoes of typed text
 * @param attempts what went over the wire during this call
 * @param warnings what the caller should know although the call succeeded, such as that the runner
 *     may have made a tap twice; sentences for people
 * @since 0.1.0
 */
public record Receipt(
    Dispatched dispatched,
    int steps,
    boolean replayed,
    @Nullable Boolean postcondition,
    String data,
    List<Attempt> attempts,
    List<String> warnings) {
  public Receipt {
    attempts = List.copyOf(attempts);
    warnings = List.copyOf(warnings);
  }

  /** A receipt without warnings. */
  public Receipt(
      Dispatched dispatched,
      int steps,
      boolean replayed,
      @Nullable Boolean postcondition,
      String data,
      List<Attempt> attempts) {
    this(dispatched, steps, replayed, postcondition, data, attempts, List.of());
  }
}
