package dev.truetap.internal.session;

import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.NamedLock;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A temporary folder for one run, which may hold stubs and homes. No later run uses those stubs, so
 * none would take over a runner that a killed JVM left in one. Making a scratch folder therefore
 * ends the runners in every scratch folder whose JVM has gone, and deletes it.
 */
public final class ScratchFolder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ScratchFolder.class);
  private static final String PREFIX = "truetap-scratch-";

  /** Made once the lock is held, so that a folder is not taken for abandoned before then. */
  private static final String LOCKED = ".locked";

  private static final int MAX_DEPTH = 6;
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

  private final Path path;
  private final NamedLock lock;

  private ScratchFolder(Path path, NamedLock lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Makes one in the system's temporary folder. */
  public static ScratchFolder create() throws IOException {
    return createIn(Path.of(System.getProperty("java.io.tmpdir")));
  }

  static ScratchFolder createIn(Path parent) throws IOException {
    Path path = Files.createTempDirectory(parent, PREFIX);
    NamedLock lock = tryLock(path).orElseThrow(() -> new IOException(path + " is locked"));
    PrivateFiles.create(path.resolve(LOCKED));
    try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
      others.forEach(other -> clearIfAbandoned(other, path));
    } catch (IOException e) {
      LOG.debug("{} cannot be listed", parent, e);
    }
    return new ScratchFolder(path, lock);
  }

  public Path path() {
    return path;
  }

  /** Deletes the folder with all in it. */
  @Override
  public void close() throws IOException {
    try (lock) {
      Folders.delete(path);
    }
  }

  private static Optional<NamedLock> tryLock(Path folder) throws IOException {
    return NamedLock.tryAcquire(folder.resolve(".lock"), "run");
  }

  private static void clearIfAbandoned(Path folder, Path ours) {
    try {
      // Its stubs' tools are about to be run, so it must be a folder that this user made.
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
          || !Files.getOwner(folder).equals(Files.getOwner(ours))
          || !Files.exists(folder.resolve(LOCKED))) {
        return;
      }
      NamedLock free = tryLock(folder).orElse(null);
      try (free) {
        if (free != null && endRunners(folder)) {
          Folders.delete(folder);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      LOG.debug("{} could not be cleared", folder, e);
    }
  }

  /** Says whether every runner of the folder's stubs is gone. */
  private static boolean endRunners(Path folder) throws IOException {
    List<Path> records;
    try (Stream<Path> files = Files.walk(folder, MAX_DEPTH)) {
      records =
          files
              .filter(file -> file.toString().endsWith(".json"))
              .filter(file -> PrivateFiles.parent(file).endsWith(SimulatorOwner.FOLDER))
              .toList();
    }
    boolean gone = true;
    for (Path record : records) {
      gone &= endRunner(record, folder);
    }
    return gone;
  }

  private static boolean endRunner(Path record, Path folder) throws IOException {
    Path owners = PrivateFiles.parent(record);
    String udid = String.valueOf(record.getFileName()).replace(".json", "");
    NamedLock free = NamedLock.tryAcquire(owners.resolve("lock"), udid).orElse(null);
    try (free) {
      if (free == null) {
        return false; // A process of that run is still using it.
      }
      SessionFile.Launch launch = SessionFile.read(record).map(SessionFile::runner).orElse(null);
      Toolchain tools = Toolchain.in(owners.resolveSibling("bin"));
      return launch == null
          || new Launcher(tools, udid, folder, () -> Path.of(launch.xctestrunCopy()))
              .stop(launch, Deadline.after(STOP_TIMEOUT));
    }
  }
}
