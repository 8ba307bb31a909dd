package dev.truetap.stub.internal.fault;

import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Follows a fault file as it grows, at a cost that does not grow with it. */
final class FaultLines {
  /** How much of the file's start is compared, to tell a rewrite from an append. */
  private static final int HEAD_BYTES = 16 * 1024;

  /** One line, without its line break. */
  record Line(int number, String text) {}

  /** With {@code rewritten}, the earlier lines are gone and these are all that there is. */
  record News(boolean rewritten, List<Line> lines, boolean tooLarge) {
    static final News NONE = new News(false, List.of(), false);
    static final News TOO_LARGE = new News(false, List.of(), true);
  }

  private final File file;
  private long sizeSeen;
  private long timeSeen;
  private byte[] head = new byte[0];

  /** The end of the last line break, and the number of lines up to it. */
  private long offset;

  private int count;

  /** The text after that line break, if it was whole enough to be handed out. */
  private String unended = "";

  FaultLines(Path file) {
    this.file = file.toFile();
  }

  /** What has been written since the last call. A missing file is an empty one. */
  News read() throws IOException {
    long time = file.lastModified();
    long size = file.length();
    if (size == sizeSeen && time == timeSeen) {
      return News.NONE;
    }
    if (size > WholeFiles.MAX_GIVEN) {
      sizeSeen = size;
      timeSeen = time;
      return News.TOO_LARGE;
    }
    byte[] start = bytes(0, Math.min(size, HEAD_BYTES));
    int differsAt = Arrays.mismatch(head, start);
    boolean rewritten = size < sizeSeen || (differsAt >= 0 && differsAt < head.length);
    if (rewritten) {
      offset = 0;
      count = 0;
      unended = "";
    }
    sizeSeen = size;
    timeSeen = time;
    head = start;
    return new News(rewritten, split(bytes(offset, size)), false);
  }

  private List<Line> split(byte[] bytes) {
    List<Line> lines = new ArrayList<>();
    int from = 0;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '\n') {
        add(lines, new String(bytes, from, i - from, StandardCharsets.UTF_8));
        count++;
        unended = "";
        from = i + 1;
      }
    }
    offset += from;
    String rest = new String(bytes, from, bytes.length - from, StandardCharsets.UTF_8);
    if (isWhole(rest)) {
      add(lines, rest);
      unended = rest.stripTrailing();
    }
    return lines;
  }

  private void add(List<Line> lines, String text) {
    if (!text.stripTrailing().equals(unended)) {
      lines.add(new Line(count + 1, text.stripTrailing()));
    }
  }

  /** A last line without its line break is either still being written, or was saved that way. */
  private static boolean isWhole(String lastLine) {
    try {
      return !lastLine.isBlank()
          && Json.parse(lastLine.getBytes(StandardCharsets.UTF_8)).isObject();
    } catch (BadInputException e) {
      return false;
    }
  }

  private byte[] bytes(long from, long to) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      byte[] bytes = new byte[(int) (to - from)];
      in.seek(from);
      return Arrays.copyOf(bytes, Math.max(0, in.read(bytes)));
    } catch (FileNotFoundException e) {
      return new byte[0];
    }
  }
}
