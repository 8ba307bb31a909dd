package dev.truetap.internal.session;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.NamedLock;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The lock on one simulator, and the record of its last owner, in a folder that all homes share.
 * The record is a session file that also names its home.
 */
record SimulatorOwner(Path folder, String udid, Path home) {
  static final String FOLDER = "owners";

  private static final Logger LOG = LoggerFactory.getLogger(SimulatorOwner.class);

  /** A simulator, held against every other owner. */
  record Held(NamedLock inHome, @Nullable NamedLock acrossHomes) implements AutoCloseable {
    @Override
    public void close() {
      if (acrossHomes != null) {
        acrossHomes.close();
      }
      inHome.close();
    }
  }

  private record Last(String home, SessionFile session) {}

  /** A stub's simulators belong to its folder. Real ones belong to the user. */
  static SimulatorOwner of(Toolchain tools, String udid, Path home, Environment environment) {
    Path stub = PrivateFiles.parent(tools.xcrun()).resolveSibling("stub.json");
    Path folder =
        Files.isRegularFile(stub)
            ? stub.resolveSibling(FOLDER)
            : environment.defaultHome().resolve(FOLDER);
    return new SimulatorOwner(folder, udid, home);
  }

  /** Takes the simulator, or returns empty if another owner holds it until the deadline. */
  Optional<Held> acquire(Deadline deadline) throws IOException, InterruptedException {
    // Release 0.1 knows only the lock in the home.
    Optional<NamedLock> inHome =
        NamedLock.acquire(SessionFile.folder(home, udid).resolve("lock"), "owner", deadline);
    if (inHome.isEmpty()) {
      return Optional.empty();
    }
    Optional<Held> held = Optional.empty();
    try {
      held =
          NamedLock.acquire(folder.resolve("lock"), udid, deadline)
              .map(lock -> new Held(inHome.get(), lock));
    } catch (IOException e) {
      LOG.warn("{} cannot be written, so other homes are not kept off {}", folder, udid, e);
      held = Optional.of(new Held(inHome.get(), null));
    } finally {
      if (held.isEmpty()) {
        inHome.get().close();
      }
    }
    return held;
  }

  /** The home of the present or last owner, if that is not ours. */
  Optional<String> otherHome() {
    return lastOfOtherHome().map(Last::home);
  }

  /** What is true of the runner, given our home's session file, which another home may outdate. */
  Optional<SessionFile> newest(Optional<SessionFile> ours) {
    Optional<SessionFile> theirs = lastOfOtherHome().map(Last::session);
    // Whoever ends a runner deletes its copy of the xctestrun.
    boolean oursLives =
        ours.map(SessionFile::runner)
            .filter(launch -> Files.exists(Path.of(launch.xctestrunCopy())))
            .isPresent();
    return theirs.filter(session -> session.runner() != null || !oursLives).or(() -> ours);
  }

  /** Leaves the session for the next owner, whatever its home. The simulator must be held. */
  void record(SessionFile session) {
    ObjectNode tree = session.toTree().put("home", home.toString());
    try {
      PrivateFiles.replace(file(), Json.bytes(tree));
    } catch (IOException e) {
      LOG.warn("Could not write {}", file(), e);
    }
  }

  private Optional<Last> lastOfOtherHome() {
    try {
      Optional<byte[]> json = PrivateFiles.read(file());
      return json.isEmpty()
          ? Optional.empty()
          : Optional.of(Json.versioned(json.get(), SessionFile.VERSION, SimulatorOwner::decode))
              .filter(last -> !last.home().equals(home.toString()));
    } catch (IOException e) {
      // Nothing is at risk: the start of a runner ends any other on that simulator.
      LOG.warn("{} is ignored: {}", file(), e.getMessage());
      return Optional.empty();
    }
  }

  private static Last decode(JsonNode tree) {
    return new Last(tree.path("home").asText(), SessionFile.decode(tree));
  }

  private Path file() {
    return folder.resolve(udid + ".json");
  }
}
