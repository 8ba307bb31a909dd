package dev.truetap.cli.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Target;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.session.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The target and app that were named last, in {@code target.json}. It never holds a token.
 *
 * @param runnerUrl set for an attached runner
 * @param device set for a simulator: its UDID
 * @param name what that simulator was called on the command line
 */
record RememberedTarget(
    int version,
    boolean stub,
    @Nullable String runnerUrl,
    @Nullable String device,
    @Nullable String name,
    @Nullable String xctestrun,
    @Nullable String app) {
  private static final int VERSION = 1;

  static RememberedTarget of(Target target, String identity, @Nullable String app) {
    if (target instanceof Target.Attached attached) {
      return new RememberedTarget(VERSION, false, attached.baseUrl(), null, null, null, app);
    }
    if (target instanceof Target.Simulator simulator) {
      Path file = simulator.xctestrun();
      String xctestrun = file == null ? null : file.toAbsolutePath().toString();
      return new RememberedTarget(
          VERSION, false, null, identity, simulator.device(), xctestrun, app);
    }
    return new RememberedTarget(VERSION, true, null, null, null, null, app);
  }

  static Path file(Path home) {
    return home.resolve("target.json");
  }

  static Optional<RememberedTarget> read(Path home) throws IOException {
    Optional<byte[]> json = PrivateFiles.read(file(home));
    if (json.isEmpty()) {
      return Optional.empty();
    }
    RememberedTarget read = Json.versioned(json.get(), VERSION, RememberedTarget::decode);
    if (!read.stub && read.runnerUrl == null && read.device == null) {
      throw new IOException("it names no target");
    }
    return Optional.of(read);
  }

  /** By hand, since every start reads this file and a mapper is slow to make. */
  private static RememberedTarget decode(JsonNode tree) {
    return new RememberedTarget(
        VERSION,
        tree.path("stub").booleanValue(),
        tree.path("runnerUrl").textValue(),
        tree.path("device").textValue(),
        tree.path("name").textValue(),
        tree.path("xctestrun").textValue(),
        tree.path("app").textValue());
  }

  void write(Path home) throws IOException {
    ObjectNode tree =
        Json.object()
            .put("version", version)
            .put("stub", stub)
            .put("runnerUrl", runnerUrl)
            .put("device", device)
            .put("name", name)
            .put("xctestrun", xctestrun)
            .put("app", app);
    PrivateFiles.replace(file(home), Json.bytes(tree.removeNulls()));
  }

  Target target(Environment environment) {
    if (runnerUrl != null) {
      return environment.attachedTo(runnerUrl);
    }
    return device == null
        ? Target.stub()
        : new Target.Simulator(device, xctestrun == null ? null : Path.of(xctestrun));
  }

  /** Whether that is the target which the app was named for. */
  boolean isFor(Target target) {
    if (target instanceof Target.Attached attached) {
      return attached.baseUrl().equals(runnerUrl);
    }
    if (target instanceof Target.Simulator simulator) {
      return simulator.device().equalsIgnoreCase(device) || simulator.device().equals(name);
    }
    return stub;
  }
}
