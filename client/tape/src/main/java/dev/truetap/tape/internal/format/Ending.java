package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Json;
import org.jspecify.annotations.Nullable;

/**
 * How a program ended.
 *
 * @param exit its exit status, or null if it was ended at its timeout
 */
public record Ending(@Nullable Integer exit) {
  public static final Ending TIMED_OUT = new Ending(null);

  public boolean timedOut() {
    return exit == null;
  }

  /** Whether it is what a shell or {@code env} gives for a command that it could not start. */
  public boolean meansNotStarted() {
    return exit != null && (exit == 126 || exit == 127);
  }

  public String describe() {
    return timedOut() ? "timed out" : "exit " + exit;
  }

  /** Its form on a tape and in the command line's JSON. */
  @JsonValue
  public JsonNode json() {
    return timedOut() ? Json.object().put("timedOut", true) : Json.object().put("exit", exit);
  }
}
