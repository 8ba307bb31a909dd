package dev.truetap.cli.internal;

import java.io.IOException;

/**
 * One command. Its class carries picocli's {@code @Command}, with a one-line {@code header} for the
 * list of commands and examples in the {@code footer}, and is named by a {@link Verb}.
 */
public interface CommandAction {
  /** Does the work. To fail, throw a {@code Failure}. */
  CommandResult run(Invocation in) throws IOException, InterruptedException;

  /** Whether it cannot change the app. If it can, an unexpected exception means {@code unknown}. */
  default boolean readOnly() {
    return false;
  }
}
