package dev.truetap.internal.session;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Attempt;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.transport.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one owner of a simulator leaves for the next, in {@code sessions/UDID/session.json}.
 *
 * @param runner the runner that was started last, unless it has been ended
 */
public record SessionFile(int version, @Nullable Launch runner, Health.State health) {
  static final int VERSION = 1;

  public SessionFile {
    requireNonNull(health);
  }

  /**
   * One start of a runner.
   *
   * @param id random; it is in the name of the xctestrun copy, and so in xcodebuild's arguments
   * @param pid xcodebuild's, or 0 while it is being started
   * @param bundleId the runner's own, by which simctl ends it
   */
  public record Launch(
      String id,
      int port,
      String token,
      long pid,
      String bundleId,
      String xctestrunCopy,
      String log) {
    public Launch {
      if (Stream.of(id, token, bundleId, xctestrunCopy, log)
              .anyMatch(text -> text == null || text.isEmpty())
          || !Endpoint.isToken(token)
          || !Checks.isWord(bundleId)
          || (xctestrunCopy + log).indexOf(0) >= 0
          || pid < 0
          || port < 1
          || port > 65_535
          || !xctestrunCopy.endsWith(Xctestrun.copyName(id))) {
        throw new IllegalArgumentException("Not a launch");
      }
    }

    Launch withPid(long started) {
      return new Launch(id, port, token, started, bundleId, xctestrunCopy, log);
    }

    public Endpoint endpoint() {
      return Endpoint.loopback(port, Secret.of(token));
    }

    @Override
    public String toString() {
      return "Launch " + id; // Not the token.
    }
  }

  /** The folder of a simulator's session file and logs. */
  public static Path folder(Path home, String udid) {
    return home.resolve("sessions").resolve(udid);
  }

  public static Path path(Path home, String udid) {
    return folder(home, udid).resolve("session.json");
  }

  public static Optional<SessionFile> read(Path file) throws IOException {
    Optional<byte[]> json = PrivateFiles.read(file);
    return json.isEmpty()
        ? Optional.empty()
        : Optional.of(Json.versioned(json.get(), VERSION, SessionFile::decode));
  }

  /**
   * By hand, since every start of the command line reads this file and a mapper is slow to make.
   */
  static SessionFile decode(JsonNode tree) {
    JsonNode runner = tree.path("runner");
    JsonNode health = tree.path("health");
    return new SessionFile(
        VERSION,
        tree.hasNonNull("runner")
            ? new Launch(
                runner.path("id").asText(""),
                runner.path("port").asInt(),
                runner.path("token").asText(""),
                runner.path("pid").asLong(),
                runner.path("bundleId").asText(""),
                runner.path("xctestrunCopy").asText(""),
                runner.path("log").asText(""))
            : null,
        new Health.State(
            WireNames.parse(Attempt.Route.class, health.path("route").asText())
                .orElseThrow(IllegalArgumentException::new),
            health.path("answeredAt").asLong(),
            health.path("marked").asBoolean(),
            health.path("crashes").asInt(),
            health.path("crashedAt").asLong()));
  }

  void write(Path file) throws IOException {
    PrivateFiles.replace(file, Json.bytes(toTree()));
  }

  ObjectNode toTree() {
    ObjectNode tree = Json.object().put("version", version);
    if (runner != null) {
      tree.putObject("runner")
          .put("id", runner.id())
          .put("port", runner.port())
          .put("token", runner.token())
          .put("pid", runner.pid())
          .put("bundleId", runner.bundleId())
          .put("xctestrunCopy", runner.xctestrunCopy())
          .put("log", runner.log());
    }
    tree.putObject("health")
        .put("route", WireNames.camel(health.route()))
        .put("answeredAt", health.answeredAt())
        .put("marked", health.marked())
        .put("crashes", health.crashes())
        .put("crashedAt", health.crashedAt());
    return tree;
  }
}
