package dev.truetap.internal.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dd.plist.ASCIIPropertyListParser;
import com.dd.plist.NSDictionary;
import com.dd.plist.NSString;
import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.CrashReport;
import dev.truetap.InstalledApp;
import dev.truetap.LogEntry;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Simctl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is on a simulator and what happened there: its apps, their logs and crashes, and video. */
public final class DiagnosticOperations {
  private DiagnosticOperations() {}

  public record ListApps() implements Operation.Read<List<InstalledApp>> {
    @Override
    public List<InstalledApp> read(Call call, OperationContext context)
        throws InterruptedException {
      return listApps(call).entrySet().stream()
          .map(app -> describe(app.getKey(), app.getValue()))
          .toList();
    }

    private static InstalledApp describe(String bundleId, NSDictionary app) {
      return new InstalledApp(
          bundleId,
          text(app, "CFBundleDisplayName", text(app, "CFBundleName", bundleId)),
          text(app, "CFBundleVersion", ""),
          text(app, "ApplicationType", "").equals("System"));
    }
  }

  /** simctl prints an old-style property list, and may print warnings before it. */
  private static Map<String, NSDictionary> listApps(Call call) throws InterruptedException {
    String purpose = "list the apps";
    String said = SimctlReads.output(call, purpose, Simctl.Command.of("listapps"));
    Matcher start = Pattern.compile("(?m)^\\{").matcher(said);
    try {
      if (start.find()
          && ASCIIPropertyListParser.parse(said.substring(start.start()).getBytes(UTF_8))
              instanceof NSDictionary all) {
        Map<String, NSDictionary> apps = new TreeMap<>();
        all.forEach(
            (bundleId, value) -> {
              if (value instanceof NSDictionary app) {
                apps.put(bundleId, app);
              }
            });
        return apps;
      }
      throw SimctlReads.unreadable(purpose, "it printed no property list.");
    } catch (ParseException e) {
      throw SimctlReads.unreadable(
          purpose, Printable.of(String.valueOf(e.getMessage()), 200) + ".");
    }
  }

  private static String text(NSDictionary app, String key, String otherwise) {
    return app.get(key) instanceof NSString text ? text.getContent() : otherwise;
  }

  public record ReadAppLog(Instant since) implements Operation.Read<List<LogEntry>> {
    private static final String PURPOSE = "read the log";

    @Override
    public List<LogEntry> read(Call call, OperationContext context) throws InterruptedException {
      String start = time("yyyy-MM-dd HH:mm:ssZ").format(checked(since).atOffset(ZoneOffset.UTC));
      String bundleId = context.app();
      NSDictionary app = listApps(call).get(bundleId);
      if (app == null) {
        throw AppOperations.notInstalled(context);
      }
      String process = text(app, "CFBundleExecutable", bundleId).replaceAll("[\"\\\\]", "\\\\$0");
      List<String> query =
          List.of(
              "log",
              "show",
              "--style",
              "ndjson",
              "--info",
              "--start",
              start,
              "--predicate",
              "process == \"" + process + "\"");
      Checks.passable(query);
      return entries(
          SimctlReads.output(call, PURPOSE, new Simctl.Command("spawn", List.of(), query)));
    }

    /** The query knows only whole seconds, and its answer has lines that are no entries. */
    private List<LogEntry> entries(String output) {
      DateTimeFormatter format = time("yyyy-MM-dd HH:mm:ss.SSSSSSZ");
      List<LogEntry> entries = new ArrayList<>();
      try {
        for (String line : output.lines().filter(one -> one.startsWith("{")).toList()) {
          JsonNode entry = Json.tree(line.getBytes(UTF_8));
          if (entry.has("messageType")) {
            entries.add(
                new LogEntry(
                    OffsetDateTime.parse(entry.path("timestamp").asText(), format).toInstant(),
                    entry.path("messageType").asText(),
                    entry.path("eventMessage").asText()));
          }
        }
      } catch (IOException | DateTimeParseException e) {
        throw SimctlReads.unreadable(PURPOSE, "entry " + (entries.size() + 1) + " is malformed.");
      }
      return entries.stream().filter(entry -> !entry.time().isBefore(since)).toList();
    }
  }

  private static DateTimeFormatter time(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
  }

  private static Instant checked(Instant since) {
    long seconds = Checks.present("The time", since).getEpochSecond();
    if (seconds < 0 || seconds > Instant.parse("9999-12-31T23:59:59Z").getEpochSecond()) {
      throw Failure.badInput("The time must lie between the years 1970 and 9999.");
    }
    return since;
  }

  public record ReadCrashReports(Instant since) implements Operation.Read<List<CrashReport>> {
    @Override
    public List<CrashReport> read(Call call, OperationContext context) throws InterruptedException {
      CrashReports wanted = new CrashReports(context.app(), call.udid(), checked(since));
      String purpose = "find the crash reports";
      String home =
          SimctlReads.output(call, purpose, Simctl.Command.of("getenv", "SIMULATOR_HOST_HOME"))
              .lines()
              .filter(line -> line.startsWith("/"))
              .findFirst()
              .orElse(System.getProperty("user.home"));
      try {
        return wanted.in(Path.of(home, "Library", "Logs", "DiagnosticReports"));
      } catch (IOException e) {
        throw SimctlReads.unreadable(purpose, Printable.of(e.toString(), 300) + ".");
      }
    }
  }

  public record StartVideo(Path file) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      Path path = Checks.present("The video's file", file).toAbsolutePath();
      Checks.passable(List.of(path.toString()));
      return Plan.of("startVideo", List.of(path.toString()), call -> start(call, path));
    }

    private static void start(Call call, Path path) throws InterruptedException {
      String name = Printable.of(path.toString());
      if (call.video().isRecording()) {
        throw Failure.badInput("This device is recording already.");
      }
      if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
        throw Failure.badInput("The video would overwrite " + name + ".");
      }
      Path folder = path.getParent();
      if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
        throw Failure.badInput("There is no writable folder for " + name + ".");
      }
      // Browsers play H.264, and not always simctl's default, HEVC.
      Simctl.Command command =
          Simctl.Command.of("io", "recordVideo", "--codec=h264", path.toString());
      call.recorderStep((simctl, timeout) -> call.video().start(simctl.line(command), timeout));
    }
  }

  public record StopVideo() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return Plan.of(
          "stopVideo",
          List.of(),
          call -> {
            if (call.video().isRecording()) {
              call.recorderStep((simctl, timeout) -> call.video().stop(timeout));
            }
          });
    }
  }
}
