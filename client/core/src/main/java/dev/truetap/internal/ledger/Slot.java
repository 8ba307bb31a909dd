package dev.truetap.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Intent;
import dev.truetap.internal.dispatch.StepLog;
import dev.truetap.internal.io.NamedLock;
import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One key, held against all other threads and processes until it is closed. */
final class Slot implements StepLog, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Slot.class);

  private final String key;
  private final EntryFile file;
  private final Ledger ledger;
  private final @Nullable NamedLock lock;
  private @Nullable Entry entry;

  /** Without a lock, as on a read-only disk, the entry can be read but not written. */
  Slot(Ledger ledger, String key, @Nullable NamedLock lock) {
    this.ledger = ledger;
    this.key = key;
    this.file = new EntryFile(ledger.path(key));
    this.lock = lock;
  }

  /** Reads the entry. One that has expired counts as none. */
  Optional<Entry> load() {
    try {
      Optional<Entry> stored = file.read();
      if (stored.isPresent() && !key.equals(stored.get().key())) {
        throw new IOException("it belongs to another key");
      }
      entry = stored.filter(found -> !ledger.expired(found)).orElse(null);
      return Optional.ofNullable(entry);
    } catch (IOException e) {
      throw unreadable(e.getMessage());
    }
  }

  /** The entry as it was last read or written. */
  Entry current() {
    return requireNonNull(entry);
  }

  Failure unreadable(@Nullable String why) {
    return Failure.of(
        Row.LEDGER_UNREADABLE,
        "The ledger's entry for key \""
            + key
            + "\" in "
            + file.path()
            + " cannot be used: "
            + why
            + ".");
  }

  Failure unwritable(@Nullable String why) {
    return Failure.of(
        Row.LEDGER_UNWRITABLE,
        "The ledger cannot store key \"" + key + "\" in " + file.path() + ": " + why + ".");
  }

  /** Starts a use of the key. Nothing is written yet. */
  void begin(String call, Entry.Fingerprint fingerprint) {
    entry = Entry.unused(key, call, fingerprint);
  }

  /** Takes a key that could not be loaded to be in doubt. The next write replaces its file. */
  Entry disregardDamage() {
    file.startAfresh();
    entry = Entry.unused(key, "unreadable", null).inDoubt();
    return entry;
  }

  @Override
  public void intend(Intent intent, int performed) {
    try {
      write(current -> current.open(intent, performed));
    } catch (IOException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw Failure.from(new InterruptedException());
      }
      throw unwritable(e.getMessage());
    }
  }

  @Override
  public void close(int performed) {
    record(current -> current.closed(performed));
  }

  /** Stores an outcome. If that fails the intent stays open, which is still the truth. */
  void record(UnaryOperator<Entry> change) {
    try {
      write(change);
    } catch (IOException | RuntimeException e) {
      LOG.warn("The outcome of key {} could not be stored: {}", key, e.getMessage());
    }
  }

  Entry write(UnaryOperator<Entry> change) throws IOException {
    if (lock == null) {
      throw new IOException("the ledger's folder or its lock file cannot be written");
    }
    Entry next = change.apply(requireNonNull(entry)).stamped(ledger.clock().epochMillis());
    file.write(next);
    entry = next;
    return next;
  }

  @Override
  public void close() {
    if (lock != null) {
      lock.close();
    }
  }
}
