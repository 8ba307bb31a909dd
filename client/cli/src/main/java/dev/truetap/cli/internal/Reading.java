package dev.truetap.cli.internal;

/** A command that cannot change the app, so that each of its failures is {@code no}. */
public interface Reading extends CommandAction {
  @Override
  default boolean readOnly() {
    return true;
  }
}
