package dev.truetap.internal.grid;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.PrivateFiles;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The apps and media that clients have sent to this Mac, each in a folder named by its digest. */
record UploadStore(Path folder) {
  static final long MOST_BYTES = 2L << 30;
  static final int MOST_FILES = 100_000;

  /** The store keeps so many uploads, and drops the one that was used longest ago. */
  private static final int MOST_KEPT = 50;

  /** Zips a file or folder under its own name. The same content gives the same bytes. */
  static Path pack(Path source, Path archive) throws IOException {
    Path root = source.toAbsolutePath().normalize();
    try (Stream<Path> walk = Files.walk(root, FileVisitOption.FOLLOW_LINKS);
        ZipOutputStream zip =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      zip.setLevel(Deflater.BEST_SPEED);
      List<Path> files = walk.filter(Files::isRegularFile).limit(MOST_FILES + 1).sorted().toList();
      long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
      if (files.isEmpty() || files.size() > MOST_FILES || bytes > MOST_BYTES) {
        throw new IOException("an upload holds 1 to " + MOST_FILES + " files, of 2 GiB in all");
      }
      for (Path file : files) {
        ZipEntry entry = new ZipEntry(PrivateFiles.parent(root).relativize(file).toString());
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        Files.copy(file, zip);
      }
    }
    return archive;
  }

  static String digest(Path archive) throws IOException {
    MessageDigest sha256 = Failure.guard(() -> MessageDigest.getInstance("SHA-256"));
    try (InputStream in = new DigestInputStream(Files.newInputStream(archive), sha256)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(sha256.digest());
  }

  /**
   * Takes a piece of an archive, which may be a copy of the one before.
   *
   * @param scratch a folder of the session's own, for what is not whole yet
   * @return whether the store has the whole upload
   */
  boolean take(Hop.Piece piece, Path scratch) throws IOException {
    Path kept = place(piece.digest());
    if (Files.isDirectory(kept)) {
      Files.setLastModifiedTime(kept, FileTime.from(Instant.now()));
      return true;
    }
    Path archive = PrivateFiles.folder(scratch).resolve("upload.zip");
    try (RandomAccessFile out = new RandomAccessFile(archive.toFile(), "rw")) {
      if (piece.offset() < 0
          || piece.offset() > out.length()
          || piece.offset() + piece.bytes().length > MOST_BYTES) {
        throw Failure.badInput("An upload comes in order, and has at most 2 GiB.");
      }
      out.setLength(piece.offset());
      out.seek(piece.offset());
      out.write(piece.bytes());
    }
    if (piece.bytes().length > 0 || piece.offset() == 0) {
      return false;
    }
    Path draft = scratch.resolve("unpacked");
    try {
      if (!digest(archive).equals(piece.digest())) {
        throw Failure.badInput("The upload does not have the digest that it was sent under.");
      }
      unpack(archive, PrivateFiles.folder(draft));
      keep(draft, kept);
      return true;
    } catch (ZipException | IllegalArgumentException e) {
      throw Failure.badInput("The upload is no usable zip archive.");
    } finally {
      Files.delete(archive);
      Folders.delete(draft);
    }
  }

  /** It writes only plain files, and so no link that a later entry could leave the folder by. */
  private static void unpack(Path archive, Path into) throws IOException {
    long bytes = 0;
    int files = 0;
    byte[] buffer = new byte[1 << 16];
    try (ZipInputStream zip =
        new ZipInputStream(new BufferedInputStream(Files.newInputStream(archive)))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = into.resolve(entry.getName()).normalize();
        if (!file.startsWith(into) || file.equals(into) || ++files > MOST_FILES) {
          throw Failure.badInput(
              "The archive has a file outside its folder, or more than " + MOST_FILES + " files.");
        }
        if (entry.isDirectory()) {
          continue;
        }
        Files.createDirectories(PrivateFiles.parent(file));
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
          for (int read = zip.read(buffer); read >= 0; read = zip.read(buffer)) {
            bytes += read;
            if (bytes > MOST_BYTES) {
              throw Failure.badInput("The archive unpacks to more than 2 GiB.");
            }
            out.write(buffer, 0, read);
          }
        }
        // A zip archive does not say which file is the app's program.
        file.toFile().setExecutable(true);
      }
    }
  }

  private void keep(Path draft, Path kept) throws IOException {
    synchronized (UploadStore.class) {
      try (Stream<Path> all = Files.list(PrivateFiles.folder(folder))) {
        Comparator<Path> newestFirst =
            Comparator.comparingLong(one -> -one.toFile().lastModified());
        for (Path old : all.sorted(newestFirst).skip(MOST_KEPT - 1).toList()) {
          Folders.delete(old);
        }
      }
      if (!Files.exists(kept)) {
        Files.move(draft, kept, StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }

  /** The file or bundle that a client means by a path whose last name is a digest. */
  Path find(Path digest) throws IOException {
    Path kept = place(String.valueOf(digest.getFileName()));
    try (Stream<Path> top = Files.isDirectory(kept) ? Files.list(kept) : Stream.empty()) {
      return top.findFirst().orElseThrow(() -> Failure.badInput("This Mac has no such upload."));
    }
  }

  private Path place(String digest) {
    if (!digest.matches("[0-9a-f]{64}")) {
      throw Failure.badInput("A file is named by the digest of its upload, and never by a path.");
    }
    return folder.resolve(digest);
  }
}
