package dev.truetap.internal.operation;

import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.ledger.Entry;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a front end needs to know of verdicts while it is outside a call. */
public final class Verdicts {
  private Verdicts() {}

  /** Anything that a front end's own code has thrown, before or after a possible mutation. */
  public static Failure ofThrown(Throwable thrown, boolean mayHaveMutated) {
    Failure failure = Failure.from(thrown);
    return mayHaveMutated && !(thrown instanceof Failure)
        ? failure.under(Row.INTERNAL_ERROR_AFTER_WRITE)
        : failure;
  }

  /**
   * The error of a command that ran to its end, but could not write its result to stdout.
   *
   * @param receipt the receipt that was lost, if the command was one mutating call
   */
  public static Failure ofLostResult(@Nullable Receipt receipt, boolean mayHaveMutated) {
    Row row = mayHaveMutated ? Row.OUTPUT_LOST_REPORT : Row.OUTPUT_LOST_NO_CHANGE;
    if (receipt != null && receipt.dispatched() != Dispatched.UNKNOWN) {
      row =
          receipt.dispatched() == Dispatched.YES
              ? Row.OUTPUT_LOST_PERFORMED
              : Row.OUTPUT_LOST_NO_CHANGE;
    }
    return Failure.of(
        row, "The command ran to its end, but its result could not be written to stdout.");
  }

  /** The failure with a verdict that also covers earlier uses of a key in this home. */
  public static Failure underKey(Path home, String key, Failure failure) {
    return Ledger.in(home).cover(key, failure);
  }

  /**
   * Must come before a person's finding on a key of the ledger in this folder is taken.
   *
   * @throws Failure if the key's simctl or program was still running, which is then ended
   */
  public static void requireNoChild(Path folder, String key) {
    new Ledger(folder, Clock.SYSTEM, false).requireNoChild(key);
  }

  /** A file of the ledger in this folder that may record a mutation, under none of these keys. */
  public static Optional<Path> mutationOutside(Path folder, Collection<String> keys)
      throws IOException {
    Ledger ledger = new Ledger(folder, Clock.SYSTEM, false);
    Set<Path> known = keys.stream().map(ledger::path).collect(Collectors.toSet());
    return ledger.list().stream()
        .filter(listed -> listed.entry() == null || listed.entry().state() != Entry.State.NO)
        .map(Ledger.Listed::file)
        .filter(file -> !known.contains(file))
        .findFirst();
  }

  /** Whether some use of a key in this home has, or may have, changed something. */
  public static boolean mayHaveActed(Path home, String key) {
    return underKey(home, key, Failure.badInput("")).dispatched() != Dispatched.NO;
  }

  /** Records what somebody found about a key in doubt, and returns the key's verdict after that. */
  public static Dispatched recordFinding(Path home, String key, boolean happened, Duration timeout)
      throws IOException {
    Entry entry = Ledger.in(home).resolve(key, happened, Deadline.after(timeout));
    return entry.state() == Entry.State.NO ? Dispatched.NO : Dispatched.YES;
  }

  /** The verdict of several calls as one. */
  public static Dispatched together(Collection<Dispatched> verdicts) {
    if (verdicts.contains(Dispatched.YES)) {
      return Dispatched.YES;
    }
    return verdicts.contains(Dispatched.UNKNOWN) ? Dispatched.UNKNOWN : Dispatched.NO;
  }

  /** The failure of one call in a series, told for the series as a whole. */
  public static Failure afterSteps(Collection<Dispatched> earlier, Failure failure) {
    Dispatched before = together(earlier);
    int performed =
        Collections.frequency(earlier, Dispatched.YES) + failure.details().completedSteps();
    Failure counted = failure.with(facts -> facts.completedSteps(performed));
    if (before == Dispatched.YES && failure.dispatched() != Dispatched.YES) {
      return counted.under(Row.EARLIER_STEP_PERFORMED);
    }
    return before == Dispatched.UNKNOWN && failure.dispatched() == Dispatched.NO
        ? counted.under(Row.EARLIER_STEP_UNKNOWN)
        : counted;
  }
}
