package dev.truetap;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One request over one route. Readiness ({@code uptime}) and {@code status} probes are attempts
 * too.
 *
 * @param millis how long the attempt took
 * @param error what it ran into, unless it was answered
 * @since 0.1.0
 */
public record Attempt(
    String command,
    String commandId,
    Route route,
    Ending outcome,
    long millis,
    @Nullable String error)
    implements Serializable {

  /** The way to the runner. */
  public enum Route {
    /** HTTP from this process. */
    @JsonProperty("direct")
    DIRECT,
    /** {@code curl} inside the simulator, through {@code xcrun simctl spawn}. */
    @JsonProperty("simctl")
    SIMCTL
  }

  /** How an attempt ended. */
  public enum Ending {
    /** A whole reply came back from the runner. It may report an error. */
    @JsonProperty("replied")
    REPLIED,
    /** No byte of the request can have left. */
    @JsonProperty("notWritten")
    NOT_WRITTEN,
    /** Anything else. The runner may have the request. */
    @JsonProperty("lost")
    LOST
  }
}
