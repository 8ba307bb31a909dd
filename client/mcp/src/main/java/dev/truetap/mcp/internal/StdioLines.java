package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.function.Consumer;

/** MCP's stdio transport: one JSON value a line. */
final class StdioLines {
  static final int MAX_LINE_BYTES = 16 * 1024 * 1024;

  private final InputStream in;
  private final PrintStream out;

  /** Once set, no message is acted on, since its answer would reach no one. */
  private volatile boolean outputFailed;

  StdioLines(InputStream in, PrintStream out) {
    this.in = new BufferedInputStream(in);
    this.out = out;
  }

  /**
   * Hands over each line in its turn. A last line without its end counts too. One that is too long
   * is cut just past the limit.
   */
  void readToEnd(Consumer<byte[]> receiver) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next;
    do {
      next = in.read();
      if (next < 0 || next == '\n') {
        if (!outputFailed) {
          receiver.accept(line.toByteArray());
        }
        line = new ByteArrayOutputStream();
      } else if (line.size() <= MAX_LINE_BYTES) {
        line.write(next);
      }
    } while (next >= 0 && !outputFailed);
  }

  synchronized void write(JsonNode message) {
    out.writeBytes(Json.bytes(message));
    out.write('\n');
    outputFailed = out.checkError(); // This flushes.
  }
}
