package dev.truetap.tape.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.FileLines;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An open tape. Opening checks every line, so damage is found before a program runs, but keeps only
 * a small index: replies are read from disk one at a time. A torn last line is left out.
 */
public final class Tape implements AutoCloseable {
  /** The largest reply and the largest request that the client allows, with room to spare. */
  private static final int LONGEST_LINE = 80 << 20;

  private final Path path;
  private final RandomAccessFile file;
  private final List<TapeEntry> entries = new ArrayList<>();
  private final Map<String, String> keys = new HashMap<>();
  private @Nullable Header header;
  private @Nullable Ending ending;
  private long lastCommandAtMs;
  private long lastMutationEndMs;

  private Tape(Path path) throws IOException {
    this.path = path;
    this.file = new RandomAccessFile(path.toFile(), "r");
  }

  /**
   * Opens and checks a tape.
   *
   * @throws TapeException if it is missing, not a tape, of a newer version, or damaged
   */
  public static Tape open(Path path) {
    if (!Files.isRegularFile(path)) {
      throw new TapeException(
          Files.exists(path) ? path + " is not a file." : "There is no tape at " + path + ".");
    }
    try (FileLines in = lines(path)) {
      Tape tape = new Tape(path);
      try {
        tape.index(in);
        return tape;
      } catch (IOException | RuntimeException e) {
        tape.close();
        throw e;
      }
    } catch (FileLines.TooLongException e) {
      throw new TapeException(path + " is damaged or is not a tape: " + e.getMessage() + ".", e);
    } catch (IOException e) {
      throw new TapeException("Cannot read the tape " + path + ": " + e, e);
    }
  }

  public Path path() {
    return path;
  }

  public Header header() {
    if (header == null) {
      throw notATape();
    }
    return header;
  }

  public List<TapeEntry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** How the recorded program ended; empty if the recording was cut short. */
  public Optional<Ending> ending() {
    return Optional.ofNullable(ending);
  }

  static FileLines lines(Path path) throws IOException {
    return new FileLines(path, 0, LONGEST_LINE);
  }

  private void index(FileLines in) throws IOException {
    for (FileLines.Line line = in.next(); line != null; line = in.next()) {
      Optional<JsonNode> json = RunnerJson.parse(line.bytes());
      if (json.isPresent()) {
        add(json.get(), line.number(), line.offset(), line.bytes().length);
      } else if (line.ended() && !new String(line.bytes(), US_ASCII).matches("[ \t\r]*+")) {
        throw header == null ? notATape() : damaged(line.number(), "it is not valid JSON");
      }
    }
    if (header == null) {
      throw notATape();
    }
  }

  private void add(JsonNode json, int number, long offset, int length) {
    try {
      if (header == null) {
        header = readHeader(json);
      } else if (ending != null) {
        throw damaged(number, "it follows the record that ends the tape");
      } else if (json.has("end")) {
        ending = TapeLineCodec.ending(json);
      } else {
        entries.add(entry(TapeLineCodec.exchange(json), number, offset, length));
      }
    } catch (IllegalArgumentException e) {
      throw damaged(number, String.valueOf(e.getMessage()));
    }
  }

  private Header readHeader(JsonNode json) {
    if (!TapeLineCodec.isHeader(json)) {
      throw notATape();
    }
    long version = json.path("version").asLong();
    if (version > TapeLineCodec.VERSION) {
      throw new TapeException(
          path
              + " is a tape of version "
              + version
              + ", and this Truetap reads up to version "
              + TapeLineCodec.VERSION
              + ". Upgrade Truetap, or record it again.");
    }
    return TapeLineCodec.header(json);
  }

  private TapeEntry entry(TapeExchange exchange, int number, long offset, int length) {
    TapeRequest request = exchange.request();
    TapeRequest.Kind kind = request.kind();
    long sinceMs = exchange.atMs() - (kind.isProbe() ? lastCommandAtMs : lastMutationEndMs);
    if (!kind.isProbe()) {
      lastCommandAtMs = exchange.atMs();
    }
    if (kind == TapeRequest.Kind.MUTATION) {
      lastMutationEndMs = exchange.atMs() + exchange.tookMs();
    }
    return new TapeEntry(
        this,
        number,
        offset,
        length,
        kind,
        keys.computeIfAbsent(request.key(), key -> key),
        request.subjectId(),
        exchange.outcome() instanceof TapeOutcome.Fault,
        Math.max(0, sinceMs));
  }

  TapeExchange load(TapeEntry entry) {
    try {
      TapeExchange exchange =
          TapeLineCodec.exchange(RunnerJson.parse(read(entry)).orElseThrow(IOException::new));
      if (exchange.request().subjectId().equals(entry.subjectId())) {
        return exchange;
      }
      throw new IOException("another record is in its place");
    } catch (IOException | IllegalArgumentException e) {
      throw new TapeException(
          path + " changed while in use: line " + entry.step() + " can no longer be read.", e);
    }
  }

  private synchronized byte[] read(TapeEntry entry) throws IOException {
    byte[] bytes = new byte[entry.length()];
    file.seek(entry.offset());
    file.readFully(bytes);
    return bytes;
  }

  private TapeException notATape() {
    return new TapeException(
        path
            + " is not a tape: line 1 should be the header that `truetap record` writes, in UTF-8.");
  }

  private TapeException damaged(int line, String why) {
    return new TapeException(path + " is damaged at line " + line + ": " + why + ".");
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A tape's first line: what a replay must set up for the program to ask the same things again.
   *
   * @param masked whether typed text was replaced by placeholders
   * @param app the default app that the program was given
   * @param simctl whether the program was given a simulator to call simctl on
   */
  public record Header(boolean masked, @Nullable String app, boolean simctl) {}
}
