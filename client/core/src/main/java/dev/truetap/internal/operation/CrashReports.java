package dev.truetap.internal.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.truetap.CrashReport;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * Picks the reports of one app on one simulator from those that macOS keeps for all programs. A
 * report is a short JSON object that names the app, and then a long one.
 */
record CrashReports(String bundleId, String udid, Instant since) {
  /** A file system's clock can lag a little behind the one that dates the crash. */
  private static final Duration SLACK = Duration.ofSeconds(2);

  private static final long MAX_BYTES = 16 * 1024 * 1024;

  List<CrashReport> in(Path folder) throws IOException {
    List<CrashReport> reports = new ArrayList<>();
    if (Files.exists(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.ips")) {
        files.forEach(file -> read(file).ifPresent(reports::add));
      }
    }
    reports.sort(Comparator.comparing(CrashReport::time));
    return List.copyOf(reports);
  }

  /** A file that is half written, gone or of another kind must not hide the others. */
  private Optional<CrashReport> read(Path file) {
    try {
      if (Files.getLastModifiedTime(file).toInstant().isBefore(since.minus(SLACK))
          || Files.size(file) > MAX_BYTES) {
        return Optional.empty();
      }
      try (MappingIterator<JsonNode> parts =
          Json.mapper().readerFor(JsonNode.class).readValues(file.toFile())) {
        boolean ours =
            parts.hasNextValue()
                && parts.nextValue().path("bundleID").asText().equals(bundleId)
                && parts.hasNextValue();
        return ours ? describe(parts.nextValue(), file) : Optional.empty();
      }
    } catch (IOException | DateTimeParseException e) {
      LoggerFactory.getLogger(CrashReports.class).debug("Skipped {}: {}", file, e.toString());
      return Optional.empty();
    }
  }

  private Optional<CrashReport> describe(JsonNode report, Path file) {
    // Newer versions of macOS leave the simulator out of the path.
    if (!report.path("coalitionName").asText().endsWith(udid)
        && !report.path("procPath").asText().contains(udid)) {
      return Optional.empty();
    }
    DateTimeFormatter format =
        DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSS Z", Locale.ROOT);
    Instant time = OffsetDateTime.parse(report.path("captureTime").asText(), format).toInstant();
    JsonNode exception = report.path("exception");
    StringBuilder cause = new StringBuilder(exception.path("type").asText("An unknown exception"));
    if (exception.has("signal")) {
      cause.append(" (").append(exception.path("signal").asText()).append(')');
    }
    // What the app's libraries said last, by library.
    report
        .path("asi")
        .forEach(lines -> lines.forEach(line -> cause.append(": ").append(line.asText().strip())));
    return time.isBefore(since)
        ? Optional.empty()
        : Optional.of(new CrashReport(time, cause.toString(), file));
  }
}
