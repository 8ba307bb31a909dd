package dev.truetap.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The steps of one simulator's commands, a JSON object a line, in a file that only its owner can
 * read. Commands record for as long as it exists.
 */
public record RecordingFile(Path path) {
  private static final int VERSION = 1;

  private record Line(int version, RecordedStep step) {
    Line {
      Objects.requireNonNull(step);
    }
  }

  public static RecordingFile of(Path home, String simulator) {
    return new RecordingFile(
        home.resolve("recordings").resolve(Digests.sha256(simulator).substring(0, 16) + ".jsonl"));
  }

  public boolean exists() {
    return Files.exists(path);
  }

  /** Begins afresh. */
  public void start() throws IOException {
    PrivateFiles.replace(path, new byte[0]);
  }

  public void append(RecordedStep step) throws IOException {
    Files.writeString(path, Json.text(new Line(VERSION, step)) + "\n", StandardOpenOption.APPEND);
  }

  public List<RecordedStep> read() throws IOException {
    List<RecordedStep> steps = new ArrayList<>();
    List<String> lines =
        new String(PrivateFiles.read(path).orElse(new byte[0]), UTF_8).lines().toList();
    if (lines.size() > Export.MOST_STEPS) {
      throw Failure.badInput(path + " has more than " + Export.MOST_STEPS + " steps.");
    }
    for (int i = 0; i < lines.size(); i++) {
      try {
        if (!lines.get(i).isBlank()) {
          steps.add(Json.versioned(lines.get(i).getBytes(UTF_8), VERSION, Line.class).step());
        }
      } catch (IOException e) {
        throw Failure.badInput(
            "Line " + (i + 1) + " of " + path + " cannot be used: " + e.getMessage() + ".");
      }
    }
    return steps;
  }
}
