package dev.truetap.junit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.CrashReport;
import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.Executor;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.trace.TraceFile;
import dev.truetap.internal.trace.TraceLine;
import dev.truetap.report.internal.TracePage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** Saves what a failed test saw. A part that cannot be had is noted, and costs no other part. */
final class TestEvidence {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** The kinds of file, in the order of attaching. GitLab shows only the first. */
  private static final List<String> FILES =
      List.of(
          "screenshot.png",
          "trace.html",
          "crash.ips",
          "video.mp4",
          "test.tape",
          "runner.log",
          "tree.txt",
          "attempts.txt",
          "trace.jsonl",
          "failure.txt");

  private static final long LOADED_AT = System.currentTimeMillis();

  private final Path folder;
  private final Path traceFile;
  private final List<TestDevice> devices;
  private final List<String> missing = new ArrayList<>();

  private interface Part {
    void save(Path file) throws Exception;
  }

  TestEvidence(Path folder, Path traceFile, List<TestDevice> devices) {
    this.folder = folder;
    this.traceFile = traceFile;
    this.devices = devices;
  }

  /**
   * Removes what the test left in an earlier JVM, which would pass for this one's. What it left in
   * this one stays: a flaky test that passes when it is run again has no other evidence.
   */
  void discardStale() throws IOException {
    if (folder.resolve("failure.txt").toFile().lastModified() < LOADED_AT) {
      discard();
    }
  }

  private void discard() throws IOException {
    for (Path file : files()) {
      Files.deleteIfExists(file);
    }
    folder.toFile().delete(); // It stays if the user has put files of their own in it.
  }

  /** The evidence in the folder. */
  List<Path> files() throws IOException {
    List<Path> files = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> all = Files.newDirectoryStream(folder)) {
        all.forEach(files::add);
      }
    }
    files.removeIf(file -> kind(file) < 0);
    files.sort(
        Comparator.comparing(TestEvidence::kind).thenComparing(file -> file.toString().length()));
    return files;
  }

  private static int kind(Path file) {
    return FILES.indexOf(file.getFileName().toString().replaceFirst("-[0-9]+\\.", "."));
  }

  /**
   * Saves the state at the moment of failure.
   *
   * @return sentences about each crash of the app, or an empty text
   */
  String saveFailure(Throwable failure) throws IOException {
    discard();
    Files.createDirectories(folder);
    // These come first: looking at the screen adds attempts, and may restart the runner.
    devices.forEach(device -> device.trace().flush());
    TraceFile.Contents trace = TraceFile.read(traceFile);
    devices.get(0).trace().failure(failure);
    List<String> crashes = new ArrayList<>();
    for (TestDevice device : devices) {
      List<TraceLine> own = linesOf(device, trace);
      content(device, "attempts.txt", () -> device.attempts().getBytes(UTF_8));
      saveLog(device, own);
      Executor executor = device.plain().executor();
      if (!executor.hasRunner()) {
        missing.add("screenshot.png and tree.txt: no runner is up.");
        continue;
      }
      Device patient = device.plain().withTimeout(PATIENCE);
      content(device, "screenshot.png", patient::screenshot);
      if (executor.hasSimctl()) {
        part(device, "crash.ips", file -> saveCrash(device, patient, own, file, crashes));
        part(device, "the app's log", unused -> patient.appLog(device.began()));
      }
      // This comes last, since a snapshot brings the app to the front.
      content(device, "tree.txt", () -> patient.outline().text().getBytes(UTF_8));
    }
    saveTrace(failure);
    return String.join(" ", crashes);
  }

  /** Saves the recordings, which go on to the test's end so that a replay can too. */
  void saveRecordings(Throwable failure) throws IOException {
    for (TestDevice device : devices) {
      part(device, "test.tape", device::writeTape);
      device.endFilm().ifPresent(film -> part(device, "video.mp4", file -> Files.move(film, file)));
    }
    saveReport(failure);
  }

  private void saveTrace(Throwable failure) throws IOException {
    devices.forEach(device -> device.trace().flush());
    TestDevice first = devices.get(0);
    part(first, "trace.jsonl", file -> Files.copy(traceFile, file));
    part(first, "trace.html", file -> TracePage.write(traceFile, file));
    saveReport(failure);
  }

  private static List<TraceLine> linesOf(TestDevice device, TraceFile.Contents trace) {
    String simulator = device.plain().executor().simulator();
    Set<String> openings =
        trace.lines().stream()
            .filter(
                line ->
                    line instanceof TraceLine.Opening opening
                        && opening.simulator().equals(simulator))
            .map(TraceLine::device)
            .collect(Collectors.toSet());
    return trace.lines().stream().filter(line -> openings.contains(line.device())).toList();
  }

  /** The trace holds just what the runners printed during this test. */
  private void saveLog(TestDevice device, List<TraceLine> own) {
    StringBuilder text = new StringBuilder();
    for (TraceLine line : own) {
      if (line instanceof TraceLine.LogLines log && log.of().equals("runner")) {
        log.lines().forEach(one -> text.append(one).append('\n'));
      }
    }
    if (text.isEmpty()) {
      missing.add("runner.log: the runner is not Truetap's own, or printed nothing.");
    } else {
      part(device, "runner.log", file -> Files.write(file, text.toString().getBytes(UTF_8)));
    }
  }

  private void saveCrash(
      TestDevice device, Device patient, List<TraceLine> own, Path file, List<String> told)
      throws IOException, InterruptedException {
    List<CrashReport> reports = patient.crashReports(device.began());
    if (reports.isEmpty() && own.stream().anyMatch(TestEvidence::missedTheApp)) {
      // macOS writes the report some seconds after the crash.
      Deadline deadline = Deadline.after(PATIENCE);
      while (reports.isEmpty() && !deadline.expired()) {
        deadline.sleep(Duration.ofSeconds(1));
        reports = patient.crashReports(device.began());
      }
    }
    if (reports.isEmpty()) {
      return;
    }
    CrashReport crash = reports.get(0);
    String action = "";
    for (TraceLine line : own) {
      if (line instanceof TraceLine.TracedCall call
          && call.mutating()
          && call.dispatched() != Dispatched.NO
          && call.at() <= crash.time().toEpochMilli()) {
        action = " The last action was " + describe(call) + ".";
      }
    }
    String where = devices.size() > 1 ? " on " + device.name() : "";
    String what =
        "The app crashed" + where + ": " + Printable.of(crash.cause(), 500) + "." + action;
    Path report = crash.file();
    try {
      report = Files.copy(report, file);
    } finally {
      told.add(what + " The report is " + report + ".");
    }
  }

  private static boolean missedTheApp(TraceLine line) {
    TraceLine.CallError error = line instanceof TraceLine.TracedCall call ? call.error() : null;
    return error != null && error.code().equals("APP_NOT_RUNNING");
  }

  private static String describe(TraceLine.TracedCall call) {
    String selector = Printable.of(call.arguments().path("selector").asText(), 200);
    return (call.name() + " " + selector).strip()
        + (call.source().isEmpty() ? "" : " at " + call.source().get(0));
  }

  private void content(TestDevice device, String name, Callable<byte[]> content) {
    part(device, name, file -> Files.write(file, content.call()));
  }

  /** The files of a second device end in -2, and so on. */
  private void part(TestDevice device, String kind, Part part) {
    int number = devices.indexOf(device) + 1;
    String name = number == 1 ? kind : kind.replace(".", "-" + number + ".");
    try {
      part.save(folder.resolve(name));
    } catch (Exception e) {
      missing.add(name + ": " + (e instanceof Failure failure ? failure.what() : e.toString()));
    }
  }

  private void saveReport(Throwable failure) throws IOException {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    missing.forEach(note -> out.println("Not saved: " + note));
    failure.printStackTrace(out);
    Files.write(folder.resolve("failure.txt"), text.toString().getBytes(UTF_8));
  }
}
