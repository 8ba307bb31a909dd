package dev.truetap.flow.internal.drive;

/** An action failed before it changed anything. */
final class StepFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  StepFailure(String message) {
    super(message, null, false, false);
  }
}
