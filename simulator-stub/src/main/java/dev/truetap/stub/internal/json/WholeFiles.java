package dev.truetap.stub.internal.json;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads files into memory, and refuses those that are too large for that. */
public final class WholeFiles {
  /** The limit, in bytes, of what a user gives the stub. */
  public static final int MAX_GIVEN = 16 << 20;

  /** An app that was made from a captured screen can be larger than the capture. */
  private static final int MAX_STORED = 64 << 20;

  private WholeFiles() {}

  /** A file that a user wrote. */
  public static byte[] given(Path file) throws IOException {
    return read(file, MAX_GIVEN);
  }

  /** A file that the stub wrote into its folder, and that a user may have changed. */
  public static byte[] stored(Path file) throws IOException {
    return read(file, MAX_STORED);
  }

  private static byte[] read(Path file, int limit) throws IOException {
    // A pipe or a device tells no size, so what was read is measured too.
    if (Files.size(file) <= limit) {
      try (InputStream in = Files.newInputStream(file)) {
        byte[] content = in.readNBytes(limit + 1);
        if (content.length <= limit) {
          return content;
        }
      }
    }
    throw new BadInputException("is larger than " + (limit >> 20) + " MiB").in(file);
  }
}
