package dev.truetap.flow.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Listing;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.NamedLock;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run on disk, held by this process alone until it is closed or the process dies. */
public final class RunFolder implements AutoCloseable {
  private static final String MANIFEST = "run.json";
  private static final String SECRET = "secret";

  private final Path path;
  private final NamedLock lock;
  private final Manifest manifest;

  private RunFolder(Path path, NamedLock lock, Manifest manifest) {
    this.path = path;
    this.lock = lock;
    this.manifest = manifest;
  }

  /** A new place for a run in Truetap's home. */
  public static Path fresh(Path home) {
    DateTimeFormatter stamp =
        DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-", Locale.ROOT).withZone(ZoneOffset.UTC);
    return home.resolve("runs").resolve(stamp.format(Instant.now()) + Digests.random(3));
  }

  /** Whether a run was begun here. */
  public static boolean exists(Path path) {
    return Files.exists(path.resolve(MANIFEST));
  }

  /** Lays out a new run in a folder that is empty or absent. The manifest is written last. */
  public static RunFolder create(
      Path path, List<Flow> flows, List<Manifest.Place> devices, @Nullable String app) {
    return locked(
        path,
        () -> {
          String secret = Digests.random(32);
          write(path.resolve(SECRET), secret.getBytes(UTF_8));
          List<Manifest.Entry> entries = new ArrayList<>();
          for (Flow flow : flows) {
            Manifest.Entry entry = entry(entries.size() + 1, flow, secret);
            layOut(new FlowFolder(path.resolve(entry.id())));
            entries.add(entry);
          }
          Manifest manifest =
              new Manifest(Manifest.VERSION, System.currentTimeMillis(), devices, app, entries);
          write(
              path.resolve(MANIFEST),
              Json.mapper().writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
          PrivateFiles.sync(path);
          return manifest;
        },
        true);
  }

  private static void layOut(FlowFolder folder) throws IOException {
    write(folder.ledgerMark(), new byte[0]);
    write(folder.programsMark(), new byte[0]);
    PrivateFiles.sync(folder.ledger());
    EvidenceLog.create(folder.log());
  }

  /**
   * Gives a flow an empty folder, and keeps its old one as {@code ID.1}, {@code ID.2} and so on. A
   * crash in between leaves it without a log, which runs nothing, and it can be renewed again.
   */
  public void renew(Manifest.Entry entry) throws IOException {
    FlowFolder folder = folder(entry);
    FlowFolder draft = new FlowFolder(path.resolve(entry.id() + ".new"));
    layOut(draft);
    if (Files.exists(folder.path())) {
      // A copy of an app that was uninstalled may be the only one.
      if (Files.exists(folder.keptApps())) {
        Files.move(folder.keptApps(), draft.keptApps(), StandardCopyOption.ATOMIC_MOVE);
      }
      Path kept =
          IntStream.iterate(1, n -> n + 1)
              .mapToObj(n -> path.resolve(entry.id() + "." + n))
              .filter(Files::notExists)
              .findFirst()
              .orElseThrow();
      Files.move(folder.path(), kept, StandardCopyOption.ATOMIC_MOVE);
      Folders.delete(new FlowFolder(kept).scratch());
    }
    Files.move(draft.path(), folder.path(), StandardCopyOption.ATOMIC_MOVE);
    PrivateFiles.sync(path);
  }

  /** Opens a run that no other process is working on. */
  public static RunFolder open(Path path) {
    if (!exists(path) && !hasBegun(path)) {
      throw Failure.badInput("There is no run in " + path + ": it has no " + MANIFEST + ".");
    }
    return locked(
        path,
        () ->
            Json.versionedUpTo(
                PrivateFiles.readExisting(path.resolve(MANIFEST)),
                Manifest.VERSION,
                Manifest.class),
        false);
  }

  private static RunFolder locked(Path path, Callable<Manifest> manifest, boolean fresh) {
    NamedLock lock = null;
    try {
      refuseIf(fresh && holdsFiles(path), path);
      lock =
          NamedLock.acquire(path.resolve("lock"), "run", Deadline.after(Duration.ZERO))
              .orElseThrow(
                  () -> Failure.badInput("Another process is working on the run " + path + "."));
      // Another process may have come and gone between the look and the lock.
      refuseIf(fresh && exists(path), path);
      return new RunFolder(path.toAbsolutePath(), lock, manifest.call());
    } catch (Exception e) {
      if (lock != null) {
        lock.close();
      }
      if (e instanceof IOException) {
        String why = e.getClass() == IOException.class ? e.getMessage() : e.toString();
        Path what = fresh ? path : path.resolve(MANIFEST);
        String message = "Cannot use " + what + ": " + why + ".";
        // Whoever is told "no" may start the run again, and so repeat all that it has done.
        throw !fresh && hasBegun(path)
            ? Failure.of(
                Row.LEDGER_RUN_UNREADABLE, message + " The run has begun, and needs review.")
            : Failure.badInput(message);
      }
      throw Failure.from(e);
    }
  }

  /** Whether a flow in this folder may have acted: its log has a row, or cannot be read. */
  private static boolean hasBegun(Path path) {
    try (Stream<Path> folders = Files.list(path)) {
      for (Path log : folders.map(folder -> new FlowFolder(folder).log()).toList()) {
        if (Files.exists(log) && !isEmptyLog(log)) {
          return true;
        }
      }
      return false;
    } catch (IOException noFolder) {
      return false;
    }
  }

  private static boolean isEmptyLog(Path log) {
    try {
      return EvidenceLog.read(log).rows().isEmpty();
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean holdsFiles(Path path) throws IOException {
    if (!Files.exists(path)) {
      return false;
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.anyMatch(file -> !file.endsWith("lock"));
    }
  }

  private static void refuseIf(boolean taken, Path path) {
    if (taken) {
      throw Failure.badInput(
          exists(path)
              ? path + " holds a run already. Go on with it through --resume, or name a new folder."
              : path + " is not empty. A run needs a folder of its own.");
    }
  }

  private static void write(Path file, byte[] content) throws IOException {
    PrivateFiles.replace(file, content);
    PrivateFiles.sync(file);
  }

  private static Manifest.Entry entry(int number, Flow flow, String secret) {
    String slug = flow.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String id =
        (number + "-" + slug.substring(0, Math.min(40, slug.length())))
            .replaceAll("-+", "-")
            .replaceAll("-$", "");
    Redactor redactor = new Redactor(flow);
    Map<String, String> properties = new LinkedHashMap<>(flow.listing().properties());
    properties.replaceAll((name, value) -> redactor.apply(value));
    return new Manifest.Entry(
        id,
        flow.name(),
        flow.file().toString(),
        flow.digest(),
        hashes(flow, secret),
        flow.publicVariables(),
        new Listing(flow.listing().tags(), properties, flow.listing().order()));
  }

  private static Map<String, String> hashes(Flow flow, String secret) {
    Map<String, String> hashes = new TreeMap<>();
    flow.variables()
        .forEach(
            (name, value) -> hashes.put(name, value.map(v -> hash(name, v, secret)).orElse("")));
    return hashes;
  }

  private static String hash(String name, String value, String secret) {
    return Digests.hmac("run " + secret, name + "=" + value);
  }

  /** The variables of a flow that are not now what they were when the run began. */
  public List<String> changedVariables(Manifest.Entry entry, Map<String, String> given)
      throws IOException {
    boolean noneSet = entry.variables().values().stream().allMatch(String::isEmpty);
    String secret =
        noneSet ? "" : new String(PrivateFiles.readExisting(path.resolve(SECRET)), UTF_8);
    List<String> changed = new ArrayList<>();
    entry
        .variables()
        .forEach(
            (name, before) -> {
              String value = given.get(name);
              if (!before.equals(value == null ? "" : hash(name, value, secret))) {
                changed.add(name);
              }
            });
    return changed;
  }

  public Path path() {
    return path;
  }

  public Manifest manifest() {
    return manifest;
  }

  public FlowFolder folder(Manifest.Entry entry) {
    return new FlowFolder(path.resolve(entry.id()));
  }

  @Override
  public void close() {
    lock.close();
  }
}
