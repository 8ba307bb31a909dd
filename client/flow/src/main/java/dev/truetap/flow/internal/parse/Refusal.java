package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.model.Where;

/** Stops the reading of one file or command. The caller reports it, and reads the next. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String file;
  private final int line;

  Refusal(Where where, String message) {
    super(message, null, false, false);
    this.file = where.file();
    this.line = where.line();
  }

  Problem problem() {
    return new Problem(Problem.Kind.ERROR, new Where(file, line), String.valueOf(getMessage()));
  }
}
