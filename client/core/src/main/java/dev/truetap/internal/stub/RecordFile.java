package dev.truetap.internal.stub;

import dev.truetap.internal.io.FileLines;
import dev.truetap.internal.io.Json;
import java.io.IOException;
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
    try (FileLines lines = new FileLines(file, offset, Json.MAX_BYTES)) {
      long end = offset;
      for (FileLines.Line line = lines.next(); line != null && line.ended(); line = lines.next()) {
        if (line.bytes().length > 0) {
          action.accept(Json.mapper().readValue(line.bytes(), type));
        }
        end = line.end();
      }
      return end;
    }
  }
}
