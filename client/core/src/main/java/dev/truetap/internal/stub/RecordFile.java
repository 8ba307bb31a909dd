package dev.truetap.internal.stub;

import dev.truetap.internal.io.Json;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A file of JSON lines that the stub appends to, of any length. */
public final class RecordFile {
  private RecordFile() {}

  /**
   * Hands on each whole line from the offset on. A last line without its end is still being
   * written.
   *
   * @return the offset after the last whole line
   */
  public static <T> long forEach(Path file, long offset, Class<T> type, Consumer<T> action)
      throws IOException {
    if (Files.notExists(file)) {
      return offset;
    }
    try (InputStream in = new FileInputStream(file.toFile())) {
      long skipped = in.skip(offset);
      long end = offset;
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      byte[] block = new byte[16 * 1024];
      for (int size = in.read(block); size > 0 && skipped == offset; size = in.read(block)) {
        int from = 0;
        for (int i = 0; i < size; i++) {
          if (block[i] == '\n') {
            line.write(block, from, i - from);
            if (line.size() > 0) {
              action.accept(Json.mapper().readValue(line.toByteArray(), type));
            }
            end += line.size() + 1;
            line.reset();
            from = i + 1;
          }
        }
        line.write(block, from, size - from);
      }
      return end;
    }
  }
}
