package dev.truetap.internal.stub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Target;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.NamedLock;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A folder that holds the stub's simulators and its stand-in tools. */
public record StubFolder(Path path, String bundleId, List<String> udids) {
  private static final Duration INSTALL_TIMEOUT = Duration.ofSeconds(60);
  private static final int MAX_DEVICES = 64;

  /** The folder of a target, made if need be. */
  public static StubFolder of(Target.Stub target, Path home) {
    if (target.index() < 0) {
      throw Failure.badInput("The index of a stub simulator must be 0 or more.");
    }
    return install(
        requireNonNullElse(target.folder(), home.resolve("stub")), null, target.index() + 1);
  }

  /**
   * Makes the folder, or brings it up to date. One that is up to date costs no process.
   *
   * @param app an app file or a captured screen; null keeps the folder's app, which at first is the
   *     shop
   */
  public static StubFolder install(Path folder, @Nullable Path app, int devices) {
    if (devices < 1 || devices > MAX_DEVICES) {
      throw Failure.badInput("The stub can have from 1 to " + MAX_DEVICES + " simulators.");
    }
    Path path = folder.toAbsolutePath();
    Path stamp = path.resolve("installed-by");
    try {
      // Not install.lock: the child process takes that one.
      NamedLock lock =
          NamedLock.acquire(
                  path.resolve("clients.lock"), "install", Deadline.after(INSTALL_TIMEOUT))
              .orElseThrow(
                  () ->
                      Failure.of(
                          Row.SESSION_BUSY,
                          "Another process is still installing the stub in " + path + "."));
      try (lock) {
        boolean current =
            Arrays.equals(PrivateFiles.read(stamp).orElse(new byte[0]), stamp(path, app));
        Optional<StubFolder> found =
            current ? read(path).filter(stub -> stub.udids().size() >= devices) : Optional.empty();
        if (found.isPresent()) {
          return found.get();
        }
        run(path, app, devices);
        PrivateFiles.replace(stamp, stamp(path, null));
        return read(path).orElseThrow(() -> new IOException("it left no stub.json"));
      }
    } catch (IOException e) {
      throw Failure.badInput(
          "The stub cannot be set up in "
              + path
              + " ("
              + Printable.of(String.valueOf(e.getMessage()), 200)
              + "). Delete that folder to start afresh.");
    } catch (InterruptedException e) {
      throw Failure.from(e);
    }
  }

  /** All that an install depends on. The stand-in scripts name the folder, java and the jars. */
  private static byte[] stamp(Path path, @Nullable Path app) throws IOException {
    Path file = requireNonNullElse(app, path.resolve("app.json"));
    // The stub refuses a file that is unreadable or too large, and says why.
    boolean sound =
        Files.isRegularFile(file) && Files.isReadable(file) && Files.size(file) <= Json.MAX_BYTES;
    byte[] content = sound ? PrivateFiles.readExisting(file) : new byte[0];
    String appDigest = Digests.sha256(new String(content, StandardCharsets.ISO_8859_1));
    return String.join("\n", path.toString(), StubProgram.identity(), appDigest).getBytes(UTF_8);
  }

  private static void run(Path path, @Nullable Path app, int devices) {
    List<String> arguments =
        new ArrayList<>(
            List.of("install", path.toString(), "--devices", Integer.toString(devices)));
    if (app != null) {
      arguments.addAll(List.of("--app", app.toAbsolutePath().toString()));
    }
    Child.Result result = Child.run(StubProgram.command(arguments), INSTALL_TIMEOUT);
    if (!(result instanceof Child.Exited exited) || exited.status() != 0) {
      throw Failure.badInput("The stub could not be installed: " + StubProgram.complaint(result));
    }
  }

  private static Optional<StubFolder> read(Path path) throws IOException {
    Optional<byte[]> json = PrivateFiles.read(path.resolve("stub.json"));
    if (json.isEmpty()) {
      return Optional.empty();
    }
    JsonNode stub = Json.versioned(json.get(), 1, Function.identity());
    return Optional.of(
        new StubFolder(
            path, stub.path("bundleId").asText(), stub.path("devices").findValuesAsText("udid")));
  }

  public String udid(int index) {
    return udids.get(index);
  }

  /** The folder of the stand-in {@code xcrun} and {@code xcodebuild}. */
  public Path tools() {
    return path.resolve("bin");
  }

  public Path xctestrun() {
    return path.resolve("runner.xctestrun");
  }

  /** The folder of one simulator's control files. */
  public Path device(int index) {
    return path.resolve("devices").resolve(udid(index));
  }
}
