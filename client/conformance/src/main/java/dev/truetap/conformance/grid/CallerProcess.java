package dev.truetap.conformance.grid;

import dev.truetap.StubSimulator;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** One run of {@link GridCallers}, seen from outside. */
record CallerProcess(Path folder, Process process) implements AutoCloseable {
  /** Which client taps on which simulator. */
  record Seat(GridCallers.Kind kind, StubSimulator stub) {}

  /** The process that is not started yet. Runs in sibling folders share the client's ledger. */
  static ProcessBuilder prepare(
      Path folder, String url, String key, List<Seat> seats, String... options) throws IOException {
    List<String> command = Harness.java(GridCallers.class, options);
    command.addAll(List.of(url, Files.createDirectories(folder).toString(), key));
    seats.forEach(seat -> command.add(seat.kind() + "=" + seat.stub().udid()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("TRUETAP_"));
    return builder.redirectOutput(folder.resolve("output.log").toFile());
  }

  /** Makes one of the files that the callers wait for. */
  void signal(String name) throws IOException {
    Files.createFile(folder.resolve(name));
  }

  void awaitEnd() throws IOException, InterruptedException {
    if (!process.waitFor(Harness.PATIENCE.toSeconds(), TimeUnit.SECONDS)
        || process.exitValue() != 0) {
      throw new AssertionError(
          "The callers did not end well: " + Files.readString(folder.resolve("output.log")));
    }
  }

  /** Empty while that caller has said nothing. */
  Optional<Claim> claim(Seat seat) throws IOException {
    Path file = GridCallers.claim(folder, seat.stub().udid());
    return Files.exists(file)
        ? Optional.of(Json.mapper().readValue(file.toFile(), Claim.class))
        : Optional.empty();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
