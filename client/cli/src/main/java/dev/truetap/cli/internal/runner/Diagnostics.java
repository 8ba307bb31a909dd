package dev.truetap.cli.internal.runner;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.truetap.CrashReport;
import dev.truetap.Device;
import dev.truetap.InstalledApp;
import dev.truetap.LogEntry;
import dev.truetap.cli.internal.Columns;
import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What is on the simulator, and what has happened there. */
final class Diagnostics {
  private Diagnostics() {}

  /** How far a command looks back. */
  static final class Period {
    @Option(
        names = "--last",
        paramLabel = "DURATION",
        description = "How far to look back. Default: 10m.")
    private Duration last = Duration.ofMinutes(10);

    Instant start() {
      return Instant.now().minus(Checks.timeout("--last", last));
    }
  }

  @Command(
      header = "List the installed apps.",
      footer = {"%nExamples:", "  truetap apps", "  truetap apps --all --json"})
  static final class ListApps implements Reading {
    @Option(names = "--all", description = "Include those that come with iOS.")
    private boolean all;

    @Override
    public CommandResult run(Invocation in) {
      List<InstalledApp> apps =
          in.device().apps().stream().filter(app -> all || !app.system()).toList();
      String table =
          Columns.of(
              apps.stream()
                  .map(app -> List.of(app.bundleId(), app.version(), app.name()))
                  .toList());
      return CommandResult.of(
          "apps", apps, apps.isEmpty() ? "Only the apps of iOS are installed." : table);
    }
  }

  @Command(
      header = "Print what the app has written to the system's log.",
      footer = {"%nExamples:", "  truetap logs --last 2m"})
  static final class Logs implements Reading {
    @Mixin private Period period = new Period();

    @Override
    public CommandResult run(Invocation in) {
      Instant start = period.start();
      ArrayNode entries = Json.object().arrayNode();
      StringBuilder text = new StringBuilder();
      for (LogEntry entry : in.device().appLog(start)) {
        entries
            .addObject()
            .put("time", entry.time().toString())
            .put("level", entry.level())
            .put("message", entry.message());
        text.append(Printable.of(entry.time() + " " + entry.level() + " " + entry.message()))
            .append('\n');
      }
      return CommandResult.of("entries", entries, text.toString());
    }
  }

  @Command(
      header = "List the app's crash reports.",
      description = "macOS writes a report some seconds after the crash.",
      footer = {"%nExamples:", "  truetap crashes --last 30m"})
  static final class Crashes implements Reading {
    @Mixin private Period period = new Period();

    @Override
    public CommandResult run(Invocation in) {
      Instant start = period.start();
      ArrayNode crashes = Json.object().arrayNode();
      StringBuilder text = new StringBuilder();
      for (CrashReport crash : in.device().crashReports(start)) {
        crashes
            .addObject()
            .put("time", crash.time().toString())
            .put("cause", crash.cause())
            .put("file", crash.file().toString());
        text.append(Printable.of(crash.time() + " " + crash.cause()))
            .append("\n  ")
            .append(Printable.of(crash.file().toString()))
            .append('\n');
      }
      return CommandResult.of(
          "crashes", crashes, crashes.isEmpty() ? "No crash was reported." : text.toString());
    }
  }

  @Command(
      header = "Record the display, until Ctrl-C or for a time.",
      description = "Other commands can use the simulator meanwhile.",
      footer = {"%nExamples:", "  truetap video checkout.mov --for 30s"})
  static final class Video implements CommandAction {
    @Parameters(paramLabel = "FILE", description = "The movie, which must not exist yet.")
    private Path file = Path.of("");

    @Option(
        names = "--for",
        paramLabel = "DURATION",
        description = "When to stop. Default: after an hour.")
    private Duration limit = Duration.ofHours(1);

    @Override
    public CommandResult run(Invocation in) throws InterruptedException {
      Duration length = Checks.timeout("--for", limit);
      Device device = in.device();
      device.startVideo(file);
      in.progress("Recording to " + file);
      // On Ctrl-C or SIGTERM, the recorder finishes its file as the JVM exits.
      Thread.sleep(length.toMillis());
      device.stopVideo();
      String path = file.toAbsolutePath().toString();
      return CommandResult.of("path", path, Printable.of(path));
    }
  }
}
