package dev.truetap.internal.stub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.time.Deadline;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The fault script of one simulator of the stub, in the folder of its control files. */
public record FaultFile(Path device) {
  /** The largest file of faults that the stub reads. */
  public static final int MAX_BYTES = 16 << 20;

  /** The actions that change a runner's sockets without waiting for a request. */
  private static final Set<String> ON_SOCKETS = Set.of("blockDirect", "dropIdle", "clear");

  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** Adds the faults, and gives a live runner the time to apply those that act on its sockets. */
  public void append(List<ObjectNode> faults) throws IOException, InterruptedException {
    StringBuilder lines = new StringBuilder(endsMidLine() ? "\n" : "");
    for (ObjectNode fault : faults) {
      lines.append(Json.text(Json.object().put("version", 1).setAll(fault))).append('\n');
    }
    byte[] bytes = lines.toString().getBytes(UTF_8);
    if (script().toFile().length() + bytes.length > MAX_BYTES) {
      throw Failure.badInput(
          Printable.of(script() + " would be larger than 16 MiB. Empty it, or add fewer faults."));
    }
    Path fired = device.resolve("fired.jsonl");
    long firedBefore = fired.toFile().length();
    try (OutputStream out = new FileOutputStream(script().toFile(), true)) {
      out.write(bytes);
    }
    long awaited =
        faults.stream().filter(fault -> ON_SOCKETS.contains(fault.path("action").asText())).count();
    Deadline deadline = Deadline.after(PATIENCE);
    while (awaited > 0
        && settled(fired, firedBefore) < awaited
        && runnerIsUp()
        && !deadline.expired()) {
      deadline.sleep(Duration.ofMillis(3));
    }
  }

  private Path script() {
    return device.resolve("faults.jsonl");
  }

  private boolean endsMidLine() throws IOException {
    long size = script().toFile().length();
    if (size == 0) {
      return false;
    }
    try (RandomAccessFile file = new RandomAccessFile(script().toFile(), "r")) {
      file.seek(size - 1);
      return file.read() != '\n';
    }
  }

  private static long settled(Path fired, long offset) throws IOException {
    long[] count = {0};
    RecordFile.forEach(
        fired,
        offset,
        JsonNode.class,
        strike -> {
          if (strike.has("error") || ON_SOCKETS.contains(strike.path("action").asText())) {
            count[0]++;
          }
        });
    return count[0];
  }

  private boolean runnerIsUp() throws IOException {
    String pid =
        new String(PrivateFiles.read(device.resolve("runner.pid")).orElse(new byte[0]), UTF_8)
            .strip();
    // A zombie has no command, and a pid can pass to a stranger.
    return pid.matches("[0-9]{1,10}")
        && ProcessHandle.of(Long.parseLong(pid))
            .flatMap(process -> process.info().command())
            .filter(command -> command.endsWith("/java"))
            .isPresent();
  }
}
