package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.FileLines;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes a tape as the run goes. Each record has left this process when its method returns, so a
 * crash tears one line at most. The file is readable by its owner alone.
 */
public final class TapeWriter implements AutoCloseable {
  private final Path path;
  private final Tape.Header header;
  private @Nullable OutputStream out;

  private TapeWriter(Path path, Tape.Header header) {
    this.path = path;
    this.header = header;
  }

  /** Whether the header promises that typed text is masked. */
  public boolean masked() {
    return header.masked();
  }

  /** Starts a tape. It replaces an earlier tape with its first record, and never any other file. */
  public static TapeWriter create(Path path, Tape.Header header) {
    requireReplaceable(path);
    TapeWriter writer = new TapeWriter(path, header);
    try {
      // Where it cannot be replaced, that must show now, before the program runs.
      if (!Files.exists(path)
          || Files.size(path) == 0
          || !Files.isWritable(PrivateFiles.parent(path))) {
        writer.stream();
      }
      return writer;
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  private synchronized OutputStream stream() throws IOException {
    if (out == null) {
      PrivateFiles.replace(path, line(TapeLineCodec.encode(header)));
      // Unlike a channel, this stream survives an interrupt of the thread that writes to it.
      out = new FileOutputStream(path.toFile(), true);
    }
    return out;
  }

  /** Whether the path still holds an earlier tape, as nothing has been written yet. */
  public synchronized boolean keepsEarlierTape() {
    return out == null;
  }

  /** Throws unless {@code path} is free, an empty file or a tape. */
  public static void requireReplaceable(Path path) {
    if (!Files.exists(path)) {
      return;
    }
    if (!Files.isRegularFile(path)) {
      throw new TapeException(path + " is not a file. Name the tape to write.");
    }
    try (FileLines in = Tape.lines(path)) {
      FileLines.Line first = in.next();
      if (first != null
          && RunnerJson.parse(first.bytes()).filter(TapeLineCodec::isHeader).isEmpty()) {
        throw notATape(path);
      }
    } catch (FileLines.TooLongException e) {
      throw notATape(path);
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  private static TapeException notATape(Path path) {
    return new TapeException(path + " exists and is not a tape, so it was left alone.");
  }

  public void append(TapeExchange exchange) {
    write(TapeLineCodec.encode(exchange));
  }

  public void end(Ending ending) {
    write(TapeLineCodec.encode(ending));
  }

  private synchronized void write(JsonNode record) {
    try {
      stream().write(line(record));
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }

  private static byte[] line(JsonNode record) {
    byte[] json = Json.bytes(record);
    byte[] line = Arrays.copyOf(json, json.length + 1);
    line[json.length] = '\n';
    return line;
  }

  private static TapeException cannotWrite(Path path, IOException cause) {
    return new TapeException("Cannot write the tape " + path + ": " + cause, cause);
  }

  @Override
  public synchronized void close() {
    try {
      if (out != null) {
        out.close();
      }
    } catch (IOException e) {
      throw cannotWrite(path, e);
    }
  }
}
