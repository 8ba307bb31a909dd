package dev.truetap.conformance.simulation;

import dev.truetap.internal.io.Folders;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.process.Children;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The process that makes the call, with its ledger in a real folder. It is killed by an interrupt,
 * after which all that it still writes is taken back.
 */
final class ModelCaller implements AutoCloseable {
  static final String KEY = "order-1";

  private final ModelClock clock;
  private final @Nullable Path home;
  private @Nullable Ledger ledger;
  private int diesAtMillis;
  private boolean calling;
  private boolean mortal = true;
  private long interruptedAt = ModelClock.NEVER;
  private @Nullable Map<Path, byte[]> entriesAtDeath;

  ModelCaller(Fault.@Nullable Keyed key, ModelClock clock, Children children) {
    this.clock = clock;
    diesAtMillis = key == null ? -1 : key.diesAtMillis();
    try {
      home = key == null ? null : Files.createTempDirectory(scratch(), "truetap-simulation");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ledger = home == null ? null : new Ledger(Ledger.folderIn(home), clock, true, children);
  }

  /** A ledger syncs each entry, which costs nothing on a file system in memory. */
  private static Path scratch() {
    Path memory = Path.of("/dev/shm");
    return Files.isWritable(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir"));
  }

  @Nullable Ledger ledger() {
    return ledger;
  }

  /** For a negative control: from now on the call is made without its key. */
  void dropKey() {
    ledger = null;
  }

  void begin() {
    calling = true;
    interruptedAt = ModelClock.NEVER;
    entriesAtDeath = null;
  }

  /** The intent of a mutation is stored, and its first byte is about to leave. */
  void sending() {
    int delay = diesAtMillis;
    diesAtMillis = -1;
    if (delay == 0) {
      kill();
    } else if (delay > 0) {
      clock.after(delay, this::kill);
    }
  }

  void interrupt() {
    if (calling) {
      interruptedAt = Math.min(interruptedAt, clock.nanoTime());
      Thread.currentThread().interrupt();
    }
  }

  private void kill() {
    if (!calling || !mortal || home == null) {
      return;
    }
    Map<Path, byte[]> entries = new HashMap<>();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(one -> one.toString().endsWith(".entry")).toList()) {
        entries.put(file, Files.readAllBytes(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    entriesAtDeath = entries;
    interrupt();
  }

  boolean dead() {
    return entriesAtDeath != null;
  }

  long interruptedAt() {
    return interruptedAt;
  }

  void end() {
    calling = false;
    mortal = false;
    diesAtMillis = -1;
    if (interruptedAt != ModelClock.NEVER) {
      Thread.interrupted();
    }
    if (entriesAtDeath == null) {
      return;
    }
    try {
      for (Map.Entry<Path, byte[]> entry : entriesAtDeath.entrySet()) {
        Files.write(entry.getKey(), entry.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      if (home != null) {
        Folders.delete(home);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
