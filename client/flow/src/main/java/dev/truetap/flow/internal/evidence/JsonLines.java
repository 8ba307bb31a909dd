package dev.truetap.flow.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file of rows, one JSON object a line, after a line with the format's version. It is only ever
 * appended to. A last line that a crash cut short is dropped; any other damage is an error.
 */
public final class JsonLines<T> implements Closeable {

  private final Path file;
  private final List<T> rows = new ArrayList<>();
  private long intactBytes;
  private boolean lacksNewline;
  private @Nullable FileOutputStream out;

  record Head(int version) {}

  private JsonLines(Path file) {
    this.file = file;
  }

  /** Makes a file without rows, which only its owner can read. */
  public static void create(Path file, int version) throws IOException {
    PrivateFiles.replace(file, (Json.text(new Head(version)) + "\n").getBytes(UTF_8));
    PrivateFiles.sync(file);
    PrivateFiles.sync(PrivateFiles.parent(file));
  }

  /**
   * Reads a log. Nothing is changed until a row is appended.
   *
   * @throws IOException with a message that ends a sentence about the log
   */
  public static <T> JsonLines<T> read(Path file, int version, Class<T> type) throws IOException {
    if (!Files.exists(file)) {
      throw new IOException("it is missing");
    }
    byte[] bytes = Files.readAllBytes(file);
    JsonLines<T> log = new JsonLines<>(file);
    int end = lineEnd(bytes, 0);
    Json.versionedUpTo(Arrays.copyOf(bytes, end), version, Head.class);
    for (int start = end + 1; start < bytes.length; start = end + 1) {
      int next = lineEnd(bytes, start);
      Optional<T> row = parse(Arrays.copyOfRange(bytes, start, next), type);
      if (row.isEmpty() && next < bytes.length) {
        throw new IOException("line " + (log.rows.size() + 2) + " is damaged");
      }
      if (row.isEmpty()) {
        break;
      }
      log.rows.add(row.get());
      end = next;
    }
    log.intactBytes = Math.min(end + 1, bytes.length);
    log.lacksNewline = end == bytes.length;
    return log;
  }

  private static int lineEnd(byte[] bytes, int from) {
    int end = from;
    while (end < bytes.length && bytes[end] != '\n') {
      end++;
    }
    return end;
  }

  private static <T> Optional<T> parse(byte[] line, Class<T> type) throws IOException {
    try {
      return Optional.ofNullable(Json.mapper().treeToValue(Json.tree(line), type));
    } catch (JsonProcessingException | java.io.CharConversionException e) {
      return Optional.empty();
    }
  }

  /** The rows so far. */
  public List<T> rows() {
    return Collections.unmodifiableList(rows);
  }

  /**
   * Adds a row, which survives the death of this process.
   *
   * @param durably whether it and all before it must survive a power cut too
   */
  public void append(T row, boolean durably) throws IOException {
    if (out == null) {
      try (RandomAccessFile torn = new RandomAccessFile(file.toFile(), "rw")) {
        torn.setLength(intactBytes);
      }
      // A plain stream, unlike a channel, is not closed by an interrupt.
      out = new FileOutputStream(file.toFile(), true);
    }
    out.write(((lacksNewline ? "\n" : "") + Json.text(row) + "\n").getBytes(UTF_8));
    lacksNewline = false;
    if (durably) {
      out.getFD().sync();
    }
    rows.add(row);
  }

  @Override
  public void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
