package dev.truetap.internal.io;

import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * A lock on a name, against other threads and other processes. The system releases it when its
 * process dies.
 *
 * <p>Each name is one byte of a lock file that is never deleted. All locks of this process on one
 * file share a channel, because closing any descriptor of a file drops every POSIX lock on it.
 */
public final class NamedLock implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(10);
  private static final Map<Path, Shared> OPEN = new HashMap<>();

  private final Shared file;
  private final FileLock lock;

  private NamedLock(Shared file, FileLock lock) {
    this.file = file;
    this.lock = lock;
  }

  /** Takes the lock, or returns empty if someone else holds it until the deadline. */
  public static Optional<NamedLock> acquire(Path lockFile, String name, Deadline deadline)
      throws IOException, InterruptedException {
    while (true) {
      Optional<NamedLock> lock = tryAcquire(lockFile, name);
      if (lock.isPresent() || deadline.expired()) {
        return lock;
      }
      deadline.sleep(POLL);
    }
  }

  /** Takes the lock, or returns empty at once if someone else holds it. */
  public static Optional<NamedLock> tryAcquire(Path lockFile, String name) throws IOException {
    long position = HexFormat.fromHexDigitsToLong(Digests.sha256(name), 0, 15);
    synchronized (OPEN) {
      PrivateFiles.create(lockFile);
      Path path = lockFile.toRealPath();
      Shared file = OPEN.get(path);
      if (file == null) {
        file = new Shared(path, FileChannel.open(path, StandardOpenOption.WRITE));
        OPEN.put(path, file);
      }
      try {
        FileLock lock = file.channel.tryLock(position, 1, false);
        if (lock == null) {
          return Optional.empty();
        }
        file.locks++;
        return Optional.of(new NamedLock(file, lock));
      } catch (OverlappingFileLockException heldByAnotherThread) {
        return Optional.empty();
      } finally {
        file.closeIfUnused();
      }
    }
  }

  @Override
  public void close() {
    synchronized (OPEN) {
      if (!lock.isValid()) {
        return;
      }
      try {
        lock.release();
        file.locks--;
        file.closeIfUnused();
      } catch (IOException e) {
        LoggerFactory.getLogger(NamedLock.class)
            .warn("Could not release a lock on {}", file.path, e);
      }
    }
  }

  private static final class Shared {
    final Path path;
    final FileChannel channel;
    int locks;

    Shared(Path path, FileChannel channel) {
      this.path = path;
      this.channel = channel;
    }

    void closeIfUnused() throws IOException {
      if (locks == 0) {
        OPEN.remove(path);
        channel.close();
      }
    }
  }
}
