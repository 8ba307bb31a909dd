package dev.truetap.conformance.arms;

import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Oracle;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.oracle.Violation;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one arm went.
 *
 * @param uses what the client said each time, in order
 * @param error why the arm could not be carried out
 */
public record ArmResult(
    String arm,
    String question,
    String lever,
    boolean leverFired,
    List<Use> uses,
    Claim.Verdict expected,
    Set<Violation> violations,
    @Nullable Violation control,
    @Nullable String error,
    boolean passed) {
  /**
   * One run of the client.
   *
   * @param claim null if it was killed before it could speak
   * @param effects how often the app had seen the action by then
   * @param arrivals how often the action had reached a runner by then
   */
  public record Use(@Nullable Claim claim, int effects, int arrivals) {}

  /** Carries the arm out in an empty folder, and leaves no process behind. */
  public static ArmResult of(Arm arm, Path folder) {
    ArmSetup setup = new ArmSetup(folder);
    String error = null;
    try (setup) {
      arm.trial().run(setup);
    } catch (Exception | AssertionError e) {
      error = e.toString();
    }
    List<Use> uses = setup.uses();
    Set<Violation> violations = EnumSet.noneOf(Violation.class);
    Claim last = null;
    for (int i = 0; i < uses.size(); i++) {
      Use use = uses.get(i);
      last = use.claim();
      boolean decidable = i == uses.size() - 1 && arm.expected() != Claim.Verdict.UNKNOWN;
      violations.addAll(
          Oracle.judge(
              last != null ? last : Claim.of(Claim.Verdict.UNKNOWN),
              new Truth(List.of(use.effects()), use.arrivals(), decidable, false, false)));
    }
    boolean right =
        arm.control() != null
            ? violations.contains(arm.control())
            : violations.isEmpty() && last != null && last.verdict() == arm.expected();
    return new ArmResult(
        arm.name(),
        arm.question(),
        arm.lever(),
        setup.leverFired(),
        uses,
        arm.expected(),
        violations,
        arm.control(),
        error,
        right && error == null && setup.leverFired());
  }
}
