package dev.truetap.tape.internal.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Steps through a stream line by line, holding one line at a time. */
final class Lines {
  /** The largest reply and the largest request that the client allows, with room to spare. */
  static final int LONGEST = 80 << 20;

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int start;
  private int end;
  private int number;
  private long offset;
  private boolean terminated;

  Lines(InputStream in) {
    this.in = in;
  }

  /** Moves to the next line, if there is one. A line stops being read once it is too long. */
  boolean next() throws IOException {
    offset += line.size() + (terminated ? 1 : 0);
    line.reset();
    number++;
    terminated = false;
    while (!terminated && !tooLong() && fill()) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n') {
        stop++;
      }
      line.write(buffer, start, stop - start);
      terminated = stop < end;
      start = terminated ? stop + 1 : stop;
    }
    return terminated || line.size() > 0;
  }

  private boolean fill() throws IOException {
    if (start == end) {
      start = 0;
      end = Math.max(0, in.read(buffer));
    }
    return start < end;
  }

  byte[] bytes() {
    return line.toByteArray();
  }

  int number() {
    return number;
  }

  long offset() {
    return offset;
  }

  boolean terminated() {
    return terminated;
  }

  boolean tooLong() {
    return line.size() > LONGEST;
  }
}
