package dev.truetap.internal.ledger;

import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.NamedLock;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Children;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys in one folder. Each has a file that its hash names, so a lookup reads nothing else and
 * damage to one key spares the others.
 *
 * @param expires whether a settled key is forgotten after {@link Entry#KEPT}
 * @param children where the child process of a key is looked for
 */
public record Ledger(Path folder, Clock clock, boolean expires, Children children) {
  private static final int MAX_KEY_LENGTH = 512;
  private static final String SUFFIX = ".entry";

  /** One file of the ledger: its newest entry, or else why it cannot be read. */
  public record Listed(Path file, @Nullable Entry entry, @Nullable String damage) {}

  /** A ledger for the processes of this machine. */
  public Ledger(Path folder, Clock clock, boolean expires) {
    this(folder, clock, expires, Children.SYSTEM);
  }

  /** A ledger whose settled keys expire. */
  public Ledger(Path folder, Clock clock) {
    this(folder, clock, true);
  }

  /** The ledger of a home folder. */
  public static Ledger in(Path home) {
    return new Ledger(folderIn(home), Clock.SYSTEM);
  }

  public static Path folderIn(Path home) {
    return home.resolve("ledger");
  }

  public static String checkKey(String key) {
    if (Checks.notEmpty("The key", key).length() > MAX_KEY_LENGTH
        || !Printable.of(key).equals(key)) {
      throw Failure.badInput(
          "The key must have at most " + MAX_KEY_LENGTH + " characters, all printable.");
    }
    return key;
  }

  /** The key's entry as it stands, without waiting for whoever holds it. */
  public Optional<Entry> peek(String key) {
    return new Slot(this, key, null).load();
  }

  /** A failure that came before the key could be consulted, told for every use of that key. */
  public Failure cover(String key, Failure failure) {
    if (failure.dispatched() != Dispatched.NO) {
      return failure;
    }
    try {
      Entry entry = peek(key).orElse(null);
      return entry != null && entry.state() == Entry.State.OPEN
          ? coverOpen(entry, failure)
          : cover(entry, failure);
    } catch (Failure unreadable) {
      return failure.under(Row.LEDGER_UNREADABLE);
    }
  }

  /** While its caller holds the key, the step of an open entry may be yet to leave. */
  private Failure coverOpen(Entry entry, Failure failure) {
    try (Slot slot = hold(entry.key(), Deadline.after(clock, Duration.ZERO))) {
      return cover(slot.load().orElse(null), failure);
    } catch (Failure held) {
      return cover(entry, Doubt.MAY_LAND, failure);
    }
  }

  /** The same, given an entry whose caller has gone. */
  Failure cover(@Nullable Entry entry, Failure failure) {
    if (entry == null || entry.state() == Entry.State.NO) {
      return failure;
    }
    if (!entry.state().settled()) {
      return cover(entry, Doubt.about(entry, children), failure);
    }
    Failure told =
        failure.and(entry.history()).with(facts -> facts.completedSteps(entry.performed()));
    return told.is(Row.LEDGER_KEY_REUSED) ? told : told.under(Row.LEDGER_PERFORMED);
  }

  private static Failure cover(Entry entry, Doubt doubt, Failure failure) {
    return failure
        .and(entry.history())
        .and(doubt.sentence())
        .with(facts -> facts.completedSteps(entry.performed()))
        .under(entry.performed() > 0 ? Row.LEDGER_PERFORMED : doubt.row());
  }

  /**
   * Makes sure that no simctl or program of this key is running, before a person's finding is
   * taken. One that is running is ended, and this throws, since it may have acted after they
   * looked.
   */
  public void requireNoChild(String key) {
    listed(path(key)).map(Listed::entry).ifPresent(entry -> Doubt.requireNoChild(entry, children));
  }

  /** Every key that has not expired, oldest first, after the files that cannot be read. */
  public List<Listed> list() throws IOException {
    return all().stream()
        .filter(listed -> listed.entry() == null || !expired(listed.entry()))
        .sorted(
            Comparator.comparingLong(listed -> listed.entry() == null ? 0 : listed.entry().at()))
        .toList();
  }

  /** Deletes the files of expired keys, and returns how many. */
  public int prune(Deadline deadline) throws IOException {
    int pruned = 0;
    for (Listed listed : all()) {
      Entry entry = listed.entry();
      if (entry != null && expired(entry)) {
        try (Slot slot = hold(entry.key(), deadline)) {
          pruned += slot.load().isEmpty() && Files.deleteIfExists(listed.file()) ? 1 : 0;
        }
      }
    }
    return pruned;
  }

  /** Records what a person found about the step in doubt. A damaged file is kept, renamed. */
  public Entry resolve(String key, boolean happened, Deadline deadline) throws IOException {
    try (Slot slot = hold(checkKey(key), deadline)) {
      Entry entry = loadOrSetAside(slot, key);
      if (entry.state().settled()) {
        throw Failure.badInput(
            "Key \"" + key + "\" is settled already, as " + WireNames.camel(entry.state()) + ".");
      }
      Doubt.requireNoChild(entry, children);
      return slot.write(current -> current.closed(current.performed() + (happened ? 1 : 0)));
    }
  }

  private Entry loadOrSetAside(Slot slot, String key) throws IOException {
    Optional<Entry> entry;
    try {
      entry = slot.load();
    } catch (Failure damaged) {
      // A copy, not a move: a crash here must not leave the key looking unused.
      Path path = path(key);
      PrivateFiles.replace(
          path.resolveSibling(path.getFileName() + ".damaged"),
          PrivateFiles.readStart(path, Json.MAX_BYTES).orElse(new byte[0]));
      return slot.disregardDamage();
    }
    return entry.orElseThrow(() -> Failure.badInput("The ledger has no key \"" + key + "\"."));
  }

  Slot hold(String key, Deadline deadline) {
    NamedLock lock;
    try {
      lock =
          NamedLock.acquire(folder.resolve("lock"), key, deadline)
              .orElseThrow(() -> inUse(key, "until the deadline"));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw inUse(key, "when this call was interrupted");
    } catch (IOException readOnly) {
      lock = null;
    }
    return new Slot(this, key, lock);
  }

  boolean expired(Entry entry) {
    return expires && entry.expired(clock.epochMillis());
  }

  Path secretFile() {
    return folder.resolve("secret");
  }

  private static Failure inUse(String key, String when) {
    return Failure.of(Row.LEDGER_KEY_IN_USE, "Another call held key \"" + key + "\" " + when + ".");
  }

  /** The file in which the key's entries are, or would be. */
  public Path path(String key) {
    String hash = Digests.sha256(key);
    return folder.resolve(hash.substring(0, 2)).resolve(hash + SUFFIX);
  }

  private List<Listed> all() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder, 2)) {
      return files
          .filter(file -> file.toString().endsWith(SUFFIX))
          .flatMap(file -> listed(file).stream())
          .toList();
    }
  }

  private static Optional<Listed> listed(Path file) {
    try {
      return new EntryFile(file).read().map(entry -> new Listed(file, entry, null));
    } catch (IOException e) {
      return Optional.of(new Listed(file, null, e.getMessage()));
    }
  }
}
