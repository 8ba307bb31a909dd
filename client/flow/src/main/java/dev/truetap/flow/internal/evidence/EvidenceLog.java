package dev.truetap.flow.internal.evidence;

import dev.truetap.flow.internal.walk.LogRow;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A flow's rows. The log is only ever appended to. */
public final class EvidenceLog implements Closeable {
  /** Version 2 adds the rows of scripts. */
  private static final int VERSION = 2;

  private final JsonLines<LogRow> lines;

  private EvidenceLog(JsonLines<LogRow> lines) {
    this.lines = lines;
  }

  static void create(Path file) throws IOException {
    JsonLines.create(file, VERSION);
  }

  /**
   * Reads a log. Nothing is changed until a row is appended.
   *
   * @throws IOException with a message that ends a sentence about the log
   */
  public static EvidenceLog read(Path file) throws IOException {
    return new EvidenceLog(JsonLines.read(file, VERSION, LogRow.class));
  }

  /** The rows so far. */
  public List<LogRow> rows() {
    return lines.rows();
  }

  /**
   * Adds a row, which survives the death of this process.
   *
   * @param durably whether it and all before it must survive a power cut too
   */
  public void append(LogRow row, boolean durably) throws IOException {
    lines.append(row, durably);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
