package dev.truetap.conformance;

import java.util.Optional;

/** One entry of {@code client/conformance/run}. {@link Checks} lists them. */
public interface Check {
  /** The word that selects it on the command line. */
  String name();

  /** One line for the help. */
  String summary();

  /** The name of a folder that must follow its own on the command line, and becomes an option. */
  default Optional<String> operand() {
    return Optional.empty();
  }

  /** Whether it runs when no entry is named. Benchmarks do not. */
  default boolean byDefault() {
    return false;
  }

  Result run(Context context) throws Exception;
}
