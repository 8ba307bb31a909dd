package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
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
  private final Path path;
  private final RandomAccessFile file;
  private final List<Entry> entries = new ArrayList<>();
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
    try (InputStream in = Files.newInputStream(path)) {
      Tape tape = new Tape(path);
      try {
        tape.index(new Lines(in));
        return tape;
      } catch (IOException | RuntimeException e) {
        tape.close();
        throw e;
      }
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

  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** How the recorded program ended; empty if the recording was cut short. */
  public Optional<Ending> ending() {
    return Optional.ofNullable(ending);
  }

  private void index(Lines lines) throws IOException {
    while (lines.next()) {
      if (lines.tooLong()) {
        throw damaged(lines.number(), "it is longer than " + (Lines.LONGEST >> 20) + " MiB");
      }
      byte[] bytes = lines.bytes();
      Optional<JsonNode> json = Wire.parse(bytes);
      if (json.isPresent()) {
        add(json.get(), lines, bytes.length);
      } else if (lines.terminated() && !isBlank(bytes)) {
        throw header == null ? notATape() : damaged(lines.number(), "it is not valid JSON");
      }
    }
    if (header == null) {
      throw notATape();
    }
  }

  private static boolean isBlank(byte[] line) {
    for (byte b : line) {
      if (b != ' ' && b != '\t' && b != '\r') {
        return false;
      }
    }
    return true;
  }

  private void add(JsonNode json, Lines lines, int length) {
    try {
      if (header == null) {
        header = readHeader(json);
      } else if (ending != null) {
        throw damaged(lines.number(), "it follows the record that ends the tape");
      } else if (json.has("end")) {
        ending = Records.ending(json);
      } else {
        entries.add(entry(Records.exchange(json), lines, length));
      }
    } catch (IllegalArgumentException e) {
      throw damaged(lines.number(), String.valueOf(e.getMessage()));
    }
  }

  private Header readHeader(JsonNode json) {
    if (!Records.isHeader(json)) {
      throw notATape();
    }
    long version = json.path("version").asLong();
    if (version > Records.VERSION) {
      throw new TapeException(
          path
              + " is a tape of version "
              + version
              + ", and this Truetap reads up to version "
              + Records.VERSION
              + ". Upgrade Truetap, or record it again.");
    }
    return Records.header(json);
  }

  private Entry entry(Exchange exchange, Lines lines, int length) {
    Request request = exchange.request();
    Kind kind = request.kind();
    long sinceMs = exchange.atMs() - (kind.isProbe() ? lastCommandAtMs : lastMutationEndMs);
    if (!kind.isProbe()) {
      lastCommandAtMs = exchange.atMs();
    }
    if (kind == Kind.MUTATION) {
      lastMutationEndMs = exchange.atMs() + exchange.tookMs();
    }
    return new Entry(
        this,
        lines.number(),
        lines.offset(),
        length,
        kind,
        keys.computeIfAbsent(request.key(), key -> key),
        request.subjectId(),
        exchange.outcome() instanceof Outcome.Fault,
        Math.max(0, sinceMs));
  }

  Exchange load(Entry entry) {
    try {
      Exchange exchange = Records.exchange(Wire.parse(read(entry)).orElseThrow(IOException::new));
      if (exchange.request().subjectId().equals(entry.subjectId())) {
        return exchange;
      }
      throw new IOException("another record is in its place");
    } catch (IOException | IllegalArgumentException e) {
      throw new TapeException(
          path + " changed while in use: line " + entry.step() + " can no longer be read.", e);
    }
  }

  private synchronized byte[] read(Entry entry) throws IOException {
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
}
