package dev.truetap.internal.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.io.Printable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what is new in a runner's log, without typed text or the token. */
public final class LogTail {
  private static final int BYTES = 256 * 1024;

  /** XCTest narrates what it types, and the runner's errors about text can quote it. */
  private static final Pattern QUOTES_TEXT =
      Pattern.compile("\\bType ['\"]|COMMAND_FAILED command=(type|pasteboardWrite) .*?error=");

  /** How a line of XCTest or of the runner starts. Any other may be the rest of a quoted text. */
  private static final Pattern OWN_LINE = Pattern.compile("^\\s*t = +[0-9]|AGENT_DEVICE_RUNNER_");

  private final Path log;
  private long offset;
  private boolean quoting;

  LogTail(Path log, boolean fromStart) {
    this.log = log;
    this.offset = fromStart ? 0 : log.toFile().length();
  }

  Path path() {
    return log;
  }

  /** The lines since the last read, or the end of them. Only a last read takes half a line. */
  List<String> read(boolean last) throws IOException {
    byte[] tail;
    try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
      long length = file.length();
      if (length - offset > BYTES) {
        offset = length - BYTES;
        quoting = true; // The cut may fall inside a quotation.
      }
      tail = new byte[(int) Math.max(0, length - offset)];
      file.seek(offset);
      file.readFully(tail);
    }
    int whole = tail.length;
    while (!last && whole > 0 && tail[whole - 1] != '\n') {
      whole--;
    }
    offset += whole;
    List<String> kept = new ArrayList<>();
    Matcher quote = QUOTES_TEXT.matcher("");
    for (String line : new String(tail, 0, whole, UTF_8).lines().toList()) {
      if ((line.contains("Type ") || line.contains("COMMAND_FAILED")) && quote.reset(line).find()) {
        kept.add(line.substring(0, quote.end()) + "[text]");
        quoting = true;
      } else if (!quoting || OWN_LINE.matcher(line).find()) {
        kept.add(
            line.contains("RUNNER_TOKEN")
                ? line.replaceAll("(RUNNER_TOKEN\\W+)\\w+", "$1[token]")
                : line);
        quoting = false;
      }
    }
    kept.replaceAll(line -> Printable.of(line.replace('\t', ' ')));
    return kept;
  }
}
