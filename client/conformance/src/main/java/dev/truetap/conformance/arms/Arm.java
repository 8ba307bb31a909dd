package dev.truetap.conformance.arms;

import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Violation;
import org.jspecify.annotations.Nullable;

/**
 * One experiment.
 *
 * @param question what it asks
 * @param lever what it does to find out
 * @param expected what the last use must say: the most that the surviving proof allows
 * @param control for a negative control, the violation that the oracle must find
 */
public record Arm(
    String name,
    String question,
    String lever,
    Claim.Verdict expected,
    @Nullable Violation control,
    Trial trial) {
  /** Kills a process, resumes, and records what each use of the client said. */
  public interface Trial {
    void run(ArmSetup setup) throws Exception;
  }

  public static Arm of(
      String name, String question, String lever, Claim.Verdict expected, Trial trial) {
    return new Arm(name, question, lever, expected, null, trial);
  }

  /** The same experiment on a client that is known to be wrong. It passes by being caught. */
  public Arm caughtAs(Violation violation) {
    return new Arm(name, question, lever, expected, violation, trial);
  }
}
