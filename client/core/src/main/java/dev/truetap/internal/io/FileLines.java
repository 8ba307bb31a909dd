package dev.truetap.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file of any size line by line. A line is measured before it is loaded, so refusing one
 * that is too long takes no memory.
 */
public final class FileLines implements Closeable {
  private final RandomAccessFile file;
  private final int longest;
  private final byte[] block = new byte[64 * 1024];
  private long blockStart;
  private int blockSize;
  private long offset;
  private int number;

  /**
   * One line.
   *
   * @param number counted from 1, where the reading began
   * @param offset where it begins in the file
   * @param bytes without the line feed
   * @param ended whether a line feed follows it, which only the last line can lack
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Line(int number, long offset, byte[] bytes, boolean ended) {
    /** Where the next line begins. */
    public long end() {
      return offset + bytes.length + (ended ? 1 : 0);
    }
  }

  /** A line is over the limit. The message ends a sentence about the file. */
  public static final class TooLongException extends IOException {
    private static final long serialVersionUID = 1L;

    private TooLongException(int number, int longest) {
      super("line " + number + " is longer than " + (longest >> 20) + " MiB");
    }
  }

  /** Opens a file at an offset. {@code longest} is in bytes, and a whole number of MiB. */
  public FileLines(Path path, long offset, int longest) throws IOException {
    this.file = new RandomAccessFile(path.toFile(), "r");
    this.longest = longest;
    this.offset = offset;
    this.blockStart = offset;
  }

  /** The next line, or null at the end of the file. */
  public @Nullable Line next() throws IOException {
    number++;
    int at = (int) (offset - blockStart);
    do {
      while (at < blockSize && block[at] != '\n') {
        at++;
      }
      if (blockStart + at - offset > longest) {
        throw new TooLongException(number, longest);
      }
      if (at < blockSize) {
        return take(at, true);
      }
      at = 0;
    } while (nextBlock());
    return offset == blockStart ? null : take(0, false);
  }

  private boolean nextBlock() throws IOException {
    blockStart += blockSize;
    file.seek(blockStart);
    blockSize = Math.max(0, file.read(block));
    return blockSize > 0;
  }

  /** The line that ends at this place in the block. */
  private Line take(int end, boolean ended) throws IOException {
    byte[] bytes;
    if (offset >= blockStart) {
      bytes = Arrays.copyOfRange(block, (int) (offset - blockStart), end);
    } else {
      bytes = new byte[(int) (blockStart + end - offset)];
      file.seek(offset);
      file.readFully(bytes);
    }
    Line line = new Line(number, offset, bytes, ended);
    offset = line.end();
    return line;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
