package dev.truetap.report.internal;

import dev.truetap.report.internal.ReportedRun.Flow;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run as JUnit XML: one test case for each flow. Only a flow that passed reads as passed. */
public final class JunitReport {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT);

  private JunitReport() {}

  public static byte[] of(ReportedRun run) {
    Markup xml = new Markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    xml.open("testsuites").text("\n");
    xml.open("testsuite", "name", "truetap").attribute("tests", run.flows().size());
    xml.attribute("failures", run.count(Status.FAILED));
    xml.attribute("errors", run.count(Status.NEEDS_REVIEW) + run.count(Status.STOPPED));
    xml.attribute("skipped", run.count(Status.NOT_RUN));
    xml.attribute("time", ReportedRun.seconds(run.flows().stream().mapToLong(Flow::millis).sum()));
    xml.attribute("timestamp", TIMESTAMP.format(run.began().atOffset(ZoneOffset.UTC)));
    run.flows().forEach(flow -> testCase(xml.text("\n"), flow));
    return xml.text("\n").close().text("\n").bytes();
  }

  private static void testCase(Markup xml, Flow flow) {
    xml.open("testcase", "name", flow.name(), "file", flow.file());
    // As in Maestro, two properties name the test case, and the tags are one more.
    Map<String, String> properties = new LinkedHashMap<>(flow.properties());
    Optional.ofNullable(properties.remove("junitId")).ifPresent(id -> xml.attribute("id", id));
    xml.attribute(
        "classname",
        Objects.requireNonNullElse(
            properties.remove("junitClassname"), flow.file().replaceFirst("(?i)\\.ya?ml$", "")));
    xml.attribute("time", ReportedRun.seconds(flow.millis()));
    if (!flow.tags().isEmpty()) {
      properties.put("tags", String.join(", ", flow.tags()));
    }
    if (!properties.isEmpty()) {
      xml.open("properties");
      properties.forEach((name, value) -> xml.empty("property", "name", name, "value", value));
      xml.close();
    }
    String type = flow.status().words();
    switch (flow.status()) {
      case PASSED -> {}
      case FAILED ->
          xml.element("failure", flow.summary(), "message", flow.message(), "type", type);
      case NOT_RUN -> xml.empty("skipped", "message", flow.message());
      case STOPPED, NEEDS_REVIEW ->
          xml.element("error", flow.summary(), "message", flow.message(), "type", type);
    }
    Stream<String> lines = flow.steps().stream().flatMap(JunitReport::linesWithNotes);
    Stream<String> simulator = Stream.ofNullable(flow.device()).map("Simulator: "::concat);
    Stream<String> files = flow.attachments().stream().map(JunitReport::attachment);
    // The app's text must not pass for an attachment, or CI would publish whatever file it names.
    Stream<String> steps = lines.map(line -> line.replace("[[ATTACHMENT|", "[ [ATTACHMENT|"));
    xml.element(
            "system-out",
            Stream.of(simulator, steps, files)
                .flatMap(part -> part)
                .collect(Collectors.joining("\n")))
        .close();
  }

  /** The notes hold a step's messages, and with them what its scripts wrote to the console. */
  private static Stream<String> linesWithNotes(StepReport step) {
    return Stream.concat(step.lines().stream(), step.notes().stream().map("note    "::concat));
  }

  /** The form that Jenkins and GitLab read. GitLab needs a path from the project's folder. */
  private static String attachment(Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path whole = file.toAbsolutePath().normalize();
    return "[[ATTACHMENT|" + (whole.startsWith(here) ? here.relativize(whole) : whole) + "]]";
  }
}
