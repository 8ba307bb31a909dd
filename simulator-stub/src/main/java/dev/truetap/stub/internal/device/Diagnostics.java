package dev.truetap.stub.internal.device;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppSpec;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.JsonLines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A device's log and its apps' crash reports, in the forms that {@code log} and macOS give them.
 */
public record Diagnostics(DeviceFolder folder) {
  /** The app is no process. This pid is above any system's range, so no signal can go astray. */
  public static final int PID = 99_999_999;

  private static final String LOG_TIME = "yyyy-MM-dd HH:mm:ss.SSSSSSZ";

  /** The name of an app's process, which is not its bundle id. */
  public static String executable(AppSpec app) {
    return app.bundleId().substring(app.bundleId().lastIndexOf('.') + 1) + "-app";
  }

  /** The log's lines from one process since that time, each a JSON object. */
  public List<String> show(String process, OffsetDateTime start) throws IOException {
    if (!Files.exists(folder.log())) {
      return List.of();
    }
    try (Stream<String> lines = Files.lines(folder.log())) {
      return lines.filter(line -> matches(line, process, start)).toList();
    }
  }

  private static boolean matches(String line, String process, OffsetDateTime start) {
    JsonNode entry = Json.parse(line.getBytes(StandardCharsets.UTF_8));
    return entry.path("processImagePath").asText().endsWith("/" + process)
        && !OffsetDateTime.parse(entry.path("timestamp").asText(), format(LOG_TIME))
            .isBefore(start);
  }

  void log(AppSpec app, String type, String message) {
    try (JsonLines log = new JsonLines(folder.log())) {
      log.append(
          Json.object()
              .put("timestamp", format(LOG_TIME).format(OffsetDateTime.now(ZoneId.systemDefault())))
              .put("eventType", "logEvent")
              .put("messageType", type)
              .put("processImagePath", "/Stub.app/" + executable(app))
              .put("processID", PID)
              .put("eventMessage", message));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A report is two JSON objects. As on a Mac, one folder holds those of every simulator. */
  void reportCrash(AppSpec app, String reason) {
    log(app, "Fault", "Fatal error: " + reason);
    OffsetDateTime now = OffsetDateTime.now(ZoneId.systemDefault());
    String name = executable(app);
    ObjectNode header =
        Json.object()
            .put("app_name", name)
            .put("timestamp", format("yyyy-MM-dd HH:mm:ss'.00' Z").format(now))
            .put("bundleID", app.bundleId())
            .put("bug_type", "309");
    ObjectNode body =
        Json.object()
            .put("captureTime", format("yyyy-MM-dd HH:mm:ss.SSSS Z").format(now))
            .put("pid", PID)
            .put("procName", name)
            .put("procPath", "/Volumes/VOLUME/*/Stub.app/" + name)
            .put("parentProc", "launchd_sim")
            .put("coalitionName", "com.apple.CoreSimulator.SimDevice." + folder.udid());
    body.putObject("exception").put("type", "EXC_BREAKPOINT").put("signal", "SIGTRAP");
    body.putObject("asi").putArray("libswiftCore.dylib").add("Fatal error: " + reason);
    try {
      Path draft = Files.createTempFile(Files.createDirectories(folder.crashReports()), ".", "");
      Files.writeString(draft, header + "\n" + body.toPrettyString() + "\n");
      String stamp = format("yyyy-MM-dd-HHmmss").format(now) + draft.getFileName();
      Files.move(draft, draft.resolveSibling(name + "-" + stamp + ".ips"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static DateTimeFormatter format(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
  }
}
