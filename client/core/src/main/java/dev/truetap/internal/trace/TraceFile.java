package dev.truetap.internal.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A trace on disk: JSON lines, which are only ever appended, and always whole. */
public final class TraceFile {
  /** The largest trace that is read. */
  public static final long MAX_BYTES = 256L * 1024 * 1024;

  private static final String FIRST_LINE = "{\"type\":\"device\"";

  private final Path path;
  private final ObjectWriter json = Json.mapper().writerFor(TraceLine.class);
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

  /**
   * A trace as it was read.
   *
   * @param damaged how many lines could not be read, such as the last of a process that was killed
   */
  public record Contents(List<TraceLine> lines, int damaged) {
    public List<TraceLine.TracedCall> calls() {
      return lines.stream()
          .filter(TraceLine.TracedCall.class::isInstance)
          .map(TraceLine.TracedCall.class::cast)
          .toList();
    }
  }

  /** Makes the file if need be, and refuses one that holds anything but a trace. */
  TraceFile(Path path) {
    this.path = path.toAbsolutePath();
    try {
      Files.createDirectories(PrivateFiles.parent(this.path));
      if (Files.exists(path)
          && (!Files.isRegularFile(path) || (Files.size(path) > 0 && !beginsAsTrace(path)))) {
        throw new IOException("it holds something other than a trace");
      }
      new FileOutputStream(path.toFile(), true).close();
      if (Files.size(path) > 0) {
        pending.write('\n'); // A writer that was killed may have left half a line.
      }
    } catch (IOException e) {
      throw refusal(path, "written", e);
    }
  }

  void add(TraceLine line) throws IOException {
    pending.writeBytes(json.writeValueAsBytes(line));
    pending.write('\n');
  }

  /** One appending write, which other processes cannot split and an interrupt cannot end. */
  void flush() throws IOException {
    if (pending.size() > 1) {
      try (FileOutputStream out = new FileOutputStream(path.toFile(), true)) {
        pending.writeTo(out);
      } finally {
        pending.reset();
      }
    }
  }

  /** Reads a trace, or refuses it as bad input. */
  public static Contents read(Path path) {
    try {
      if (!Files.isRegularFile(path)) {
        throw new IOException("there is no such file");
      }
      if (Files.size(path) > MAX_BYTES) {
        throw new IOException("it is over the limit of 256 MiB");
      }
      if (Files.size(path) > 0 && !beginsAsTrace(path)) {
        throw new IOException("it does not begin as a trace in UTF-8 does");
      }
      try (BufferedReader in = reader(path)) {
        return read(in);
      }
    } catch (IOException e) {
      throw refusal(path, "read", e);
    }
  }

  private static Contents read(BufferedReader in) throws IOException {
    ObjectMapper mapper = Json.mapper().copy();
    mapper
        .configOverride(List.class)
        .setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.SKIP));
    ObjectReader json = mapper.readerFor(TraceLine.class);
    List<TraceLine> lines = new ArrayList<>();
    int damaged = 0;
    for (String text = in.readLine(); text != null; text = in.readLine()) {
      if (text.isBlank()) {
        continue;
      }
      TraceLine line;
      try {
        line = json.readValue(text.getBytes(UTF_8));
      } catch (IOException unreadable) {
        line = null;
      }
      if (line instanceof TraceLine.Opening opening && opening.version() > TraceLine.VERSION) {
        throw new IOException(
            "it has format version " + opening.version() + ", which needs a newer Truetap");
      }
      if (line == null) {
        damaged++;
      } else {
        lines.add(line);
      }
    }
    return new Contents(lines, damaged);
  }

  private static BufferedReader reader(Path path) throws IOException {
    return new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8));
  }

  private static boolean beginsAsTrace(Path path) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return new String(in.readNBytes(64), UTF_8).replace(" ", "").contains(FIRST_LINE);
    }
  }

  private static Failure refusal(Path path, String verb, IOException cause) {
    String why = cause.getClass() == IOException.class ? cause.getMessage() : cause.toString();
    return Failure.badInput(
        Printable.of("The trace " + path + " cannot be " + verb + ": " + why + "."));
  }
}
