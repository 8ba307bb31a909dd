package dev.truetap.internal.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Facts;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Engine;
import dev.truetap.internal.dispatch.Intent;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.dispatch.StepLog;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a mutating call at most once for its key. Every verdict speaks of all uses of that key. */
public record Keys(Ledger ledger, Engine engine) {

  /** Runs the call if the key is new or ended {@code no}. Otherwise nothing is sent. */
  public Receipt run(String key, Deadline deadline, Supplier<Plan> planner) {
    try (Slot slot = ledger.hold(key, deadline)) {
      Entry entry = slot.load().orElse(null);
      Plan plan;
      Entry.Fingerprint fingerprint;
      try {
        plan = planner.get();
        fingerprint = fingerprint(slot, entry, plan);
      } catch (Throwable thrown) {
        Failure failure = Failure.from(thrown);
        throw failure.dispatched() == Dispatched.NO ? Ledger.cover(entry, failure) : failure;
      }
      if (entry != null && entry.state() != Entry.State.NO) {
        return recall(slot, entry, deadline);
      }
      slot.begin(plan.name(), fingerprint);
      return perform(slot, plan, deadline);
    } catch (RuntimeException thrown) {
      throw door(thrown);
    }
  }

  /**
   * The outcome of an earlier use of the key, whatever call that was. Never sends.
   *
   * @return empty if it is proven that nothing was performed and no error is left to tell
   */
  public Optional<Receipt> settle(String key, Deadline deadline) {
    try (Slot slot = ledger.hold(key, deadline)) {
      return slot.load()
          .filter(entry -> entry.state() != Entry.State.NO)
          .map(entry -> recall(slot, entry, deadline));
    } catch (RuntimeException thrown) {
      throw door(thrown);
    }
  }

  /** An entry that trips up the ledger's own code, as by naming a row it lacks, proves nothing. */
  private static Failure door(RuntimeException thrown) {
    return thrown instanceof Failure failure
        ? failure
        : Failure.from(thrown).under(Row.LEDGER_UNREADABLE);
  }

  private Entry.Fingerprint fingerprint(Slot slot, @Nullable Entry entry, Plan plan) {
    Entry.Fingerprint stored = entry == null ? null : entry.fingerprint();
    boolean used = entry != null && entry.state() != Entry.State.NO;
    Entry.Fingerprint ours;
    try {
      String call =
          String.join("\n", engine.session().identity(), plan.name(), plan.identity().get());
      ours = LedgerSecret.readOrCreate(ledger.secretFile()).fingerprint(call);
    } catch (IOException e) {
      throw used ? slot.unreadable(e.getMessage()) : slot.unwritable(e.getMessage());
    }
    if (entry == null || stored == null || stored.equals(ours)) {
      return ours;
    }
    if (stored.secretId().equals(ours.secretId())) {
      throw Failure.of(
          Row.LEDGER_KEY_REUSED,
          "Key \""
              + entry.key()
              + "\" belongs to a different call ("
              + entry.call()
              + "), or to another simulator.");
    }
    if (used) {
      throw slot.unreadable("it was made with another " + ledger.secretFile());
    }
    return ours;
  }

  private Receipt perform(Slot slot, Plan plan, Deadline deadline) {
    Receipt receipt;
    try {
      receipt = engine.run(deadline, slot, plan::perform);
    } catch (Failure failure) {
      slot.record(entry -> entry.failed(failure));
      throw failure;
    }
    slot.record(
        entry ->
            switch (receipt.dispatched()) {
              case YES -> entry.succeeded(receipt);
              case NO -> entry.closed(0);
              case UNKNOWN -> entry.inDoubt();
            });
    return receipt;
  }

  private Receipt recall(Slot slot, Entry entry, Deadline deadline) {
    if (entry.state() == Entry.State.SUCCEEDED) {
      return new Receipt(
          Dispatched.YES,
          entry.performed(),
          true,
          null,
          requireNonNullElse(entry.data(), "{}"),
          List.of(),
          entry.warnings());
    }
    if (entry.state() == Entry.State.YES) {
      throw entry.error() != null
          ? entry.error().replay()
          : performed(entry.key(), entry.performed()).with(Facts::replayed);
    }
    return inquire(slot, entry, requireNonNull(entry.intent(), "no intent"), deadline);
  }

  private Receipt inquire(Slot slot, Entry entry, Intent intent, Deadline deadline) {
    Receipt proven;
    AtomicBoolean asked = new AtomicBoolean();
    try {
      proven =
          engine.run(
              deadline,
              StepLog.NONE,
              call -> {
                call.claim();
                asked.set(true);
                call.inquire(intent, entry.performed());
                return call.receipt();
              });
    } catch (Failure failure) {
      // A "no" from before the asking, such as a busy device, is about this use alone.
      if (!asked.get() || failure.dispatched() == Dispatched.UNKNOWN) {
        throw Ledger.cover(entry, failure);
      }
      slot.record(current -> current.failed(failure));
      throw failure;
    }
    if (!intent.last()) {
      slot.record(current -> current.closed(proven.steps()));
      throw performed(entry.key(), proven.steps());
    }
    slot.record(current -> current.succeeded(proven));
    return new Receipt(
        Dispatched.YES,
        proven.steps(),
        true,
        null,
        proven.data(),
        proven.attempts(),
        proven.warnings());
  }

  private static Failure performed(String key, int steps) {
    return Failure.of(
        Row.LEDGER_PERFORMED,
        null,
        "An earlier use of key \""
            + key
            + "\" performed "
            + steps
            + (steps == 1 ? " step" : " steps")
            + " and left no result.",
        new Facts().completedSteps(steps));
  }
}
