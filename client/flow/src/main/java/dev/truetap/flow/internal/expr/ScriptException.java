package dev.truetap.flow.internal.expr;

/** A script did not come to its end. */
public final class ScriptException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why not. */
  public enum Kind {
    /** The script threw an error, and would do so again. */
    THROWN,
    /** It took too much time or memory, or made too many calls. */
    OVER_LIMIT,
    /** The engine is missing, was ended or was interrupted. That says nothing about the script. */
    UNAVAILABLE
  }

  private final Kind kind;

  public ScriptException(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
