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
import dev.truetap.internal.process.GracefulStop;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a mutating call at most once for its key. Every verdict speaks of all uses of that key. */
public record Keys(Ledger ledger, Engine engine) {
  private static final Logger LOG = LoggerFactory.getLogger(Keys.class);
  private static final Duration SECOND_LOOK = Duration.ofSeconds(5);

  /** Runs the call if the key is new or ended {@code no}. Otherwise nothing is sent. */
  public Receipt run(String key, Deadline deadline, Supplier<Plan> planner) {
    GracefulStop.Hold hold = GracefulStop.call();
    try (hold;
        Slot slot = ledger.hold(key, deadline)) {
      Entry used = slot.load().filter(entry -> entry.state() != Entry.State.NO).orElse(null);
      Plan plan;
      Entry.Fingerprint fingerprint;
      try {
        plan = planner.get();
        fingerprint = fingerprint(slot, used, plan);
      } catch (Throwable thrown) {
        Failure failure = Failure.from(thrown);
        throw failure.dispatched() == Dispatched.NO ? ledger.cover(used, failure) : failure;
      }
      if (used != null) {
        if (used.fingerprint() != null && !used.fingerprint().equals(fingerprint)) {
          throw reused(slot, used, deadline);
        }
        Optional<Receipt> earlier = recallUnlessFenced(slot, used, deadline);
        if (earlier.isPresent()) {
          return earlier.get();
        }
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
    GracefulStop.Hold hold = GracefulStop.call();
    try (hold;
        Slot slot = ledger.hold(key, deadline)) {
      return slot.load()
          .filter(entry -> entry.state() != Entry.State.NO)
          .flatMap(entry -> recallUnlessFenced(slot, entry, deadline));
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

  private Entry.Fingerprint fingerprint(Slot slot, @Nullable Entry used, Plan plan) {
    Entry.Fingerprint ours;
    try {
      String call =
          String.join("\n", engine.session().identity(), plan.name(), plan.identity().get());
      ours = LedgerSecret.readOrCreate(ledger.secretFile()).fingerprint(call);
    } catch (IOException e) {
      throw used != null ? slot.unreadable(e.getMessage()) : slot.unwritable(e.getMessage());
    }
    Entry.Fingerprint stored = used == null ? null : used.fingerprint();
    if (stored != null && !stored.secretId().equals(ours.secretId())) {
      throw slot.unreadable("it was made with another " + ledger.secretFile());
    }
    return ours;
  }

  /**
   * The error for a different call. Its verdict is the key's, which is settled first if it can be.
   */
  private Failure reused(Slot slot, Entry entry, Deadline deadline) {
    if (!entry.state().settled()) {
      try {
        recall(slot, entry, deadline);
      } catch (Failure failure) {
        if (failure.dispatched() == Dispatched.NO) {
          return failure;
        }
      }
    }
    return ledger.cover(
        slot.current(),
        Failure.of(
            Row.LEDGER_KEY_REUSED,
            "The key belongs to a different call: its name, arguments, app or simulator differ."));
  }

  private Receipt perform(Slot slot, Plan plan, Deadline deadline) {
    if (GracefulStop.stopping()) {
      // The exit does not wait for a call that begins now, which could leave the key in doubt.
      throw Failure.from(new InterruptedException());
    }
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

  /** Empty if a fence proves that the earlier use did nothing, which leaves the key as new. */
  private Optional<Receipt> recallUnlessFenced(Slot slot, Entry entry, Deadline deadline) {
    try {
      return Optional.of(recall(slot, entry, deadline));
    } catch (Failure failure) {
      if (failure.is(Row.FENCED) || failure.is(Row.GRID_NOT_PERFORMED)) {
        return Optional.empty();
      }
      throw failure;
    }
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
      return recallPerformed(slot, entry, deadline);
    }
    return inquire(slot, entry, requireNonNull(entry.intent(), "no intent"), deadline);
  }

  /** A call that ended without its last reply succeeded after all, if the journal says so. */
  private Receipt recallPerformed(Slot slot, Entry entry, Deadline deadline) {
    Intent intent = entry.intent();
    if (intent != null) {
      try {
        // The stored verdict is true as it is, so a better one is worth no long wait.
        Deadline soon = Deadline.after(deadline.clock(), deadline.atMost(SECOND_LOOK));
        return succeed(slot, ask(entry, intent, soon, new AtomicBoolean()));
      } catch (Failure noBetter) {
        LOG.debug("The journal adds nothing to key {}: {}", entry.key(), noBetter.what());
      }
    }
    throw replayed(
        entry,
        entry.error() != null
            ? entry.error().failure()
            : performed(entry.key(), entry.performed()));
  }

  private Receipt inquire(Slot slot, Entry entry, Intent intent, Deadline deadline) {
    if (intent.runner() == null) {
      // No journal knows of a child process, so the simulator need not be free.
      throw ledger.cover(entry, unrecorded(intent));
    }
    Receipt proven;
    AtomicBoolean asked = new AtomicBoolean();
    try {
      proven = ask(entry, intent, deadline, asked);
    } catch (Failure failure) {
      // A "no" from before the asking, such as a busy device, is about this use alone.
      if (!asked.get()) {
        throw ledger.cover(entry, failure);
      }
      if (failure.dispatched() == Dispatched.UNKNOWN) {
        if (new Row(failure.row()).cannotLand()) {
          slot.record(current -> current.failed(failure));
        }
        throw ledger.cover(slot.current(), failure);
      }
      slot.record(current -> current.failed(failure));
      throw replayed(entry, failure);
    }
    if (!intent.last()) {
      slot.record(current -> current.closed(proven.steps()));
      throw replayed(entry, performed(entry.key(), proven.steps()));
    }
    return succeed(slot, proven);
  }

  /** Looks for proof of the step. {@code asked} is set once the simulator is ours to ask. */
  private Receipt ask(Entry entry, Intent intent, Deadline deadline, AtomicBoolean asked) {
    return engine.run(
        deadline,
        StepLog.NONE,
        call -> {
          call.claim();
          asked.set(true);
          call.inquire(intent, entry.performedBeforeIntent());
          return call.receipt();
        });
  }

  private static Receipt succeed(Slot slot, Receipt proven) {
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

  private static Failure replayed(Entry entry, Failure failure) {
    return failure
        .and(
            "This is replayed from the use of key \"%s\" at %s; nothing was sent again."
                .formatted(entry.key(), Instant.ofEpochSecond(entry.at() / 1000)))
        .with(Facts::replayed);
  }

  private static Failure unrecorded(Intent intent) {
    return Failure.of(
        Row.LEDGER_UNSETTLED,
        null,
        intent.command() + " may have run, and left no proof of its outcome.",
        new Facts().command(intent.command(), intent.commandId()));
  }

  private static Failure performed(String key, int steps) {
    return Failure.of(
        Row.LEDGER_PERFORMED,
        null,
        "An earlier use of key \""
            + key
            + "\" performed "
            + Entry.steps(steps)
            + " and left no result.",
        new Facts().completedSteps(steps));
  }
}
