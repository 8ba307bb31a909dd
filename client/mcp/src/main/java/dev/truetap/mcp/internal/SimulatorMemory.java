package dev.truetap.mcp.internal;

import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one server leaves for the next about each simulator, in a file that only its owner can read.
 * It is an aid to the ledger, so a file that cannot be used costs a warning and stops nothing.
 */
final class SimulatorMemory {
  private static final int VERSION = 1;
  private static final int KEYS_KEPT = 1000;

  /** After this long, the next agent is taken for another conversation. */
  private static final Duration REPORTS_KEPT = Duration.ofMinutes(15);

  /**
   * The stored form.
   *
   * @param apps the app of each key, by the key's digest, the oldest first
   */
  record Stored(int version, Map<String, String> apps, List<CancelledCalls.Report> cancelled) {
    Stored {
      apps = new LinkedHashMap<>(apps);
      cancelled = List.copyOf(cancelled);
    }
  }

  private final Path home;
  private final Consumer<String> warnings;

  SimulatorMemory(Path home, Consumer<String> warnings) {
    this.home = home;
    this.warnings = warnings;
  }

  synchronized Optional<String> appOf(String simulator, String key) {
    return Optional.ofNullable(read(file(simulator)).apps().get(Digests.sha256(key)));
  }

  /** Null forgets the key. */
  synchronized void setApp(String simulator, String key, @Nullable String app) {
    Stored stored = read(file(simulator));
    Map<String, String> apps = stored.apps();
    apps.remove(Digests.sha256(key));
    if (app != null) {
      apps.put(Digests.sha256(key), app);
    }
    if (apps.size() > KEYS_KEPT) {
      apps.remove(apps.keySet().iterator().next());
    }
    write(simulator, stored);
  }

  synchronized List<CancelledCalls.Report> cancelled(String simulator) {
    long oldest = System.currentTimeMillis() - REPORTS_KEPT.toMillis();
    return read(file(simulator)).cancelled().stream().filter(one -> one.at() >= oldest).toList();
  }

  synchronized void setCancelled(String simulator, List<CancelledCalls.Report> reports) {
    write(simulator, new Stored(VERSION, read(file(simulator)).apps(), reports));
  }

  Stored read(Path file) {
    try {
      Optional<byte[]> content = PrivateFiles.read(file);
      if (content.isPresent()) {
        return Json.versioned(content.get(), VERSION, Stored.class);
      }
    } catch (IOException e) {
      warnings.accept("warning: " + file + " is ignored: " + e.getMessage());
    }
    return new Stored(VERSION, Map.of(), List.of());
  }

  private void write(String simulator, Stored stored) {
    try {
      PrivateFiles.replace(file(simulator), Json.bytes(stored));
    } catch (IOException e) {
      warnings.accept("warning: " + file(simulator) + " cannot be written: " + e);
    }
  }

  private Path file(String simulator) {
    return home.resolve("mcp").resolve(Digests.sha256(simulator).substring(0, 16) + ".json");
  }
}
