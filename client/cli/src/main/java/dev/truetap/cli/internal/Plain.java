package dev.truetap.cli.internal;

import java.util.List;

/**
 * A command that agents run for every action. When it is given no option but {@code --json}, it
 * takes its words without picocli, whose start is a fifth of the whole run's CPU time.
 */
public interface Plain {
  /** Takes the operands as picocli would, or returns false and leaves them to it. */
  boolean take(List<String> operands);
}
