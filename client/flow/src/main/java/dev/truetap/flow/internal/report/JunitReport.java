package dev.truetap.flow.internal.report;

import dev.truetap.flow.internal.parse.FlowLoader;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;

/** A run as JUnit XML: one test case for each flow. Only a flow that passed reads as passed. */
public final class JunitReport {
  private JunitReport() {}

  public static byte[] of(RunReport run) {
    Markup xml = new Markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    xml.open("testsuites").text("\n");
    xml.open(
        "testsuite",
        "name",
        "truetap",
        "tests",
        String.valueOf(run.flows().size()),
        "failures",
        String.valueOf(run.count(Status.FAILED)),
        "errors",
        String.valueOf(run.count(Status.NEEDS_REVIEW) + run.count(Status.STOPPED)),
        "skipped",
        String.valueOf(run.count(Status.NOT_RUN)),
        "time",
        RunReport.seconds(run.flows().stream().mapToLong(FlowReport::millis).sum()),
        "timestamp",
        DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT)
            .format(run.began().atOffset(ZoneOffset.UTC)));
    run.flows().forEach(flow -> testCase(xml.text("\n"), flow));
    return xml.text("\n").close().text("\n").bytes();
  }

  private static void testCase(Markup xml, FlowReport flow) {
    String file = FlowLoader.shown(Path.of(flow.entry().file()));
    xml.open(
        "testcase",
        "name",
        flow.entry().name(),
        "classname",
        file.replaceFirst("(?i)\\.ya?ml$", ""),
        "file",
        file,
        "time",
        RunReport.seconds(flow.millis()));
    String type = flow.status().words();
    switch (flow.status()) {
      case PASSED -> {}
      case FAILED ->
          xml.element("failure", flow.summary(), "message", flow.message(), "type", type);
      case NOT_RUN -> xml.empty("skipped", "message", flow.message());
      case STOPPED, NEEDS_REVIEW ->
          xml.element("error", flow.summary(), "message", flow.message(), "type", type);
    }
    xml.element(
        "system-out",
        flow.steps().stream()
            .flatMap(step -> step.lines().stream())
            .collect(Collectors.joining("\n")));
    xml.close();
  }
}
