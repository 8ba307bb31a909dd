package dev.truetap.internal.wire;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.truetap.Attempt;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** How one attempt ended. No error text holds a token or a part of a body. */
public sealed interface Outcome {
  /**
   * A complete envelope came back, with the runner's header.
   *
   * @param body the envelope's bytes, for those who relay it
   */
  record Replied(Envelope envelope, int status, ByteBuffer body) implements Outcome {}

  /**
   * The attempt has ended, and no byte of the request can have left.
   *
   * @param refused whether the port turned the connection down, which shows that nothing listens
   */
  record NotWritten(String error, boolean refused) implements Outcome {}

  /** Everything else. */
  record Lost(Loss loss, String error) implements Outcome {}

  /** How a reply was lost. */
  enum Loss {
    TIMED_OUT,
    TOO_LARGE,
    /** Something answered without the header that every reply of a runner has. */
    STRANGER,
    /** xcrun or curl failed, with no sign that anything listens. */
    TOOL_FAILED,
    /** The connection ended early, or carried no envelope. */
    BROKEN
  }

  /** Classifies a whole HTTP response. Its status alone proves nothing. */
  static Outcome ofResponse(int status, boolean hasAuthHeader, byte[] body) {
    if (!hasAuthHeader) {
      return new Lost(Loss.STRANGER, "HTTP " + status + " from something that is not a runner");
    }
    try {
      return new Replied(Envelope.parse(body), status, ByteBuffer.wrap(body));
    } catch (StreamConstraintsException e) {
      return tooLarge();
    } catch (IOException e) {
      return new Lost(Loss.BROKEN, "HTTP " + status + " without a complete reply");
    }
  }

  static Outcome tooLarge() {
    return new Lost(Loss.TOO_LARGE, "the reply is over 64 MiB or nested too deeply");
  }

  /** What the attempt ran into, or null if it was answered. */
  default @Nullable String error() {
    return null;
  }

  /** Whether a runner answered {@code ok: true}. */
  default boolean isOk() {
    return this instanceof Replied replied && replied.envelope() instanceof Envelope.Ok;
  }

  /** Whether a runner answered with this error code. */
  default boolean refusedAs(String code) {
    return this instanceof Replied replied
        && replied.envelope() instanceof Envelope.Refusal refusal
        && refusal.is(code);
  }

  default Attempt.Ending ending() {
    if (this instanceof Replied) {
      return Attempt.Ending.REPLIED;
    }
    return this instanceof NotWritten ? Attempt.Ending.NOT_WRITTEN : Attempt.Ending.LOST;
  }
}
