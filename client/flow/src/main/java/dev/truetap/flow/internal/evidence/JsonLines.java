package dev.truetap.flow.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.truetap.internal.io.FileLines;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file of rows, one JSON object a line, after a line with the format's version. It is only ever
 * appended to. A last line that a crash cut short is dropped; any other damage is an error.
 */
public final class JsonLines<T> implements Closeable {

  /** A record of scripts may hold 128 MiB, and one row can be most of that. */
  private static final int LONGEST_LINE = 128 << 20;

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
    JsonLines<T> log = new JsonLines<>(file);
    try (FileLines lines = new FileLines(file, 0, LONGEST_LINE)) {
      FileLines.Line line = lines.next();
      Json.versionedUpTo(line == null ? new byte[0] : line.bytes(), version, Head.class);
      for (; line != null; line = lines.next()) {
        if (line.number() > 1) {
          Optional<T> row = parse(line.bytes(), type);
          if (row.isEmpty() && line.ended()) {
            throw new IOException("line " + line.number() + " is damaged");
          }
          if (row.isEmpty()) {
            break;
          }
          log.rows.add(row.get());
        }
        log.intactBytes = line.end();
        log.lacksNewline = !line.ended();
      }
    }
    return log;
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
