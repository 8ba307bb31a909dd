package dev.truetap.internal.io;

import static java.util.Objects.requireNonNull;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** Files and folders that only their owner can read. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Makes the folder and its missing parents, with mode 0700. */
  public static Path folder(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return folder;
    }
    return Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Makes an empty file with mode 0600 unless it exists, and says whether it did. */
  public static boolean create(Path file) throws IOException {
    folder(parent(file));
    try {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  /** Replaces the file in one step, so that a reader sees the old content or the new. */
  public static void replace(Path file, byte[] content) throws IOException {
    Path draft =
        file.resolveSibling(
            "."
                + file.getFileName()
                + "."
                + ProcessHandle.current().pid()
                + "-"
                + System.nanoTime());
    try {
      create(draft);
      // A plain stream, unlike a channel, is not closed by an interrupt.
      try (OutputStream out = new FileOutputStream(draft.toFile())) {
        out.write(content);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** The content of a file of at most 64 MiB, or empty if there is no such file. */
  public static Optional<byte[]> read(Path file) throws IOException {
    return read(file, Json.MAX_BYTES);
  }

  /** The same under another limit, which is in bytes and a whole number of MiB. */
  public static Optional<byte[]> read(Path file, int limit) throws IOException {
    // A pipe or a device tells no length, so what was read is measured too.
    if (file.toFile().length() <= limit) {
      Optional<byte[]> content = readStart(file, limit + 1);
      if (content.isEmpty() || content.get().length <= limit) {
        return content;
      }
    }
    throw new IOException(file.getFileName() + " is larger than " + (limit >> 20) + " MiB");
  }

  /** The first bytes of a file of any size, or empty if there is no such file. */
  public static Optional<byte[]> readStart(Path file, int count) throws IOException {
    try {
      return Optional.of(content(file, count));
    } catch (FileNotFoundException e) {
      // If it is there now, it cannot be read, or else another process has just made it.
      return absent(file) ? Optional.empty() : Optional.of(content(file, count));
    }
  }

  /** The content of a file of at most 64 MiB, which must exist. */
  public static byte[] readExisting(Path file) throws IOException {
    return read(file).orElseThrow(() -> new NoSuchFileException(file.toString()));
  }

  private static byte[] content(Path file, int count) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return in.readNBytes(count);
    }
  }

  /** Makes a file's content, or a folder's list of names, survive a power cut. */
  public static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  public static Path parent(Path file) {
    return requireNonNull(file.toAbsolutePath().getParent());
  }

  /** Proven absent: not merely hidden behind a folder that cannot be searched. */
  private static boolean absent(Path path) {
    Path parent = path.toAbsolutePath().getParent();
    return Files.notExists(path)
        || (parent != null && (Files.isRegularFile(parent) || absent(parent)));
  }
}
