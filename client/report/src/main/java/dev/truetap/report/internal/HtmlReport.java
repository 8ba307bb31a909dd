package dev.truetap.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.trace.TraceEvent;
import dev.truetap.report.internal.ReportedRun.Flow;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run as one page, which can run no script and needs no other file but the traces that it links
 * to.
 */
public final class HtmlReport {
  private static final String POLICY =
      "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

  /**
   * Screens of earlier failures are left in the folder, so that a long loop cannot bloat the page.
   */
  private static final int MAX_SCREENS = 20;

  private static final String STYLE =
      """
      :root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
      body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
      h1 { font-size: 1.5rem; margin: 0 }
      .flow { border: 1px solid #8886; border-radius: 6px; margin: 1rem 0; padding: .6rem 1rem }
      summary { cursor: pointer; overflow-wrap: anywhere }
      p, td { overflow-wrap: anywhere }
      table { border-collapse: collapse; width: 100%; table-layout: fixed; margin: .5rem 0 }
      th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-top: 1px solid #8884 }
      td p { margin: .2rem 0 }
      .fit { white-space: nowrap; width: 5.5rem }
      .dim { opacity: .7; font-size: .87em }
      .passed { color: #21893b } .failed { color: #d9363e }
      .needs-review, .unknown, .vouched, .asked, .open, .stopped, .warning { color: #b87400 }
      .screen { display: flex; flex-wrap: wrap; gap: 1rem; align-items: flex-start; margin: .5rem 0 }
      .screen img { width: 260px; border: 1px solid #8886 }
      figure { margin: 0 }
      pre { flex: 1; min-width: 18rem; margin: 0; font-size: 12px; overflow-x: auto }
      """;

  private final Markup html = new Markup("<!DOCTYPE html>");

  private final Path place;

  private HtmlReport(Path place) {
    this.place = place.toAbsolutePath().normalize();
  }

  /** The page for the run's own folder. */
  public static byte[] of(ReportedRun run) throws IOException {
    return of(run, run.folder());
  }

  /** The page for another folder, from which it links to the traces. */
  public static byte[] of(ReportedRun run, Path place) throws IOException {
    return new HtmlReport(place).page(run);
  }

  private byte[] page(ReportedRun run) throws IOException {
    html.open("html", "lang", "en").open("head").empty("meta", "charset", "utf-8");
    html.empty("meta", "http-equiv", "Content-Security-Policy", "content", POLICY);
    html.empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    html.element("title", "Truetap: " + run.counts()).element("style", STYLE).close();
    html.open("body").element("h1", run.counts(), "class", WireNames.dashed(run.status()));
    html.element(
        "p", "Run " + run.folder().getFileName() + ", begun " + run.began(), "class", "dim");
    List<? extends Flow> worstFirst =
        run.flows().stream().sorted(Comparator.comparing(Flow::status).reversed()).toList();
    for (Flow flow : worstFirst) {
      boolean warns = flow.steps().stream().anyMatch(step -> !step.warnings().isEmpty());
      flow(flow, flow.status() != Status.PASSED || warns || worstFirst.size() == 1);
    }
    return html.bytes();
  }

  private void flow(Flow flow, boolean unfolded) throws IOException {
    html.text("\n");
    html.details(unfolded, "flow");
    html.open("summary")
        .element("b", flow.status().words(), "class", WireNames.dashed(flow.status()));
    html.text(" ").element("b", flow.name()).text(" ");
    html.element("span", facts(flow), "class", "dim").close();
    if (flow.status() != Status.PASSED) {
      html.element("p", flow.summary());
    }
    if (Files.exists(flow.tracePage())) {
      String path = place.relativize(flow.tracePage().toAbsolutePath().normalize()).toString();
      String link = Failure.guard(() -> new URI(null, null, "./" + path, null)).toASCIIString();
      html.open("p").element("a", "Trace", "href", link).close();
    }
    html.open("table").open("tr");
    List.of("Result", "Step", "Dispatched", "Seconds")
        .forEach(name -> html.element("th", name, "class", name.equals("Step") ? "" : "fit"));
    html.close();
    List<StepReport> steps = flow.steps();
    long eventful = steps.stream().filter(step -> !step.uneventful()).count();
    for (StepReport step : steps) {
      step(
          flow,
          step,
          (!step.uneventful() && eventful-- <= MAX_SCREENS) || step.equals(flow.culprit()));
    }
    html.close();
    takenScreenshots(flow.screenshots());
    html.close();
  }

  private void takenScreenshots(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files =
          all.filter(file -> file.toString().endsWith(".png") && Files.isRegularFile(file))
              .sorted(Comparator.comparingLong(file -> file.toFile().lastModified()))
              .toList();
    }
    html.open("div", "class", "screen");
    for (Path file : files.subList(0, Math.min(files.size(), MAX_SCREENS))) {
      String name = folder.relativize(file).toString();
      String source =
          "data:image/png;base64,"
              + Base64.getEncoder().encodeToString(PrivateFiles.readExisting(file));
      html.open("figure").element("figcaption", name, "class", "dim");
      html.empty("img", "alt", name, "src", source).close();
    }
    if (files.size() > MAX_SCREENS) {
      html.element("p", files.size() - MAX_SCREENS + " more are in the flow's folder.");
    }
    html.close();
  }

  private static String facts(Flow flow) {
    return String.join(
        " · ",
        ReportedRun.seconds(flow.millis()) + " s",
        "device: " + Objects.requireNonNullElse(flow.device(), "none"),
        "warnings: " + flow.warnings(),
        "restarts: " + flow.steps().stream().mapToInt(StepReport::restarts).sum(),
        "resumes: " + flow.resumes());
  }

  private void step(Flow flow, StepReport step, boolean withScreen) throws IOException {
    html.text("\n").open("tr").element("td", step.word(), "class", "fit " + step.word());
    html.open("td", "style", "padding-left: " + (step.depth() * 20 - 10) + "px");
    html.text(step.title() + " ").element("span", step.where(), "class", "dim");
    step.notes().forEach(note -> html.element("p", note));
    step.warnings().forEach(text -> html.element("p", "Warning: " + text, "class", "warning"));
    step.contractRows().forEach(row -> html.element("p", "Contract row: " + row, "class", "dim"));
    if (!step.sends().isEmpty()) {
      html.open("details", "class", "dim").element("summary", sent(step.sends()));
      step.sends().forEach(send -> html.element("p", new TraceEvent.Sent(send).text()));
      html.close();
    }
    if (withScreen) {
      pictures(flow.pictures(step));
      screen(flow, step);
    }
    html.close();
    boolean quiet = step.dispatched() == Dispatched.NO && step.uneventful();
    html.element(
        "td", quiet ? "" : step.dispatched().toString(), "class", "fit " + step.dispatched());
    html.element("td", ReportedRun.seconds(step.millis()), "class", "fit").close();
  }

  /** A step may be made of several commands, so only those without a reply are counted. */
  private static String sent(List<Attempt> sends) {
    long troubled = sends.stream().filter(send -> send.outcome() != Attempt.Ending.REPLIED).count();
    return sends.stream()
            .map(Attempt::command)
            .distinct()
            .collect(Collectors.joining(", ", "commands: ", ""))
        + (troubled == 0 ? "" : "; " + troubled + " without a reply");
  }

  private void pictures(Map<String, Path> files) throws IOException {
    if (files.values().stream().noneMatch(Files::exists)) {
      return;
    }
    html.open("div", "class", "screen");
    for (Map.Entry<String, Path> file : files.entrySet()) {
      Optional<byte[]> png = PrivateFiles.read(file.getValue());
      if (png.isPresent()) {
        html.open("figure").element("figcaption", file.getKey(), "class", "dim");
        image(file.getKey(), png.get());
        html.close();
      }
    }
    html.close();
  }

  private void image(String alternative, byte[] png) {
    html.empty(
        "img",
        "alt",
        alternative,
        "src",
        "data:image/png;base64," + Base64.getEncoder().encodeToString(png));
  }

  private void screen(Flow flow, StepReport step) throws IOException {
    Optional<byte[]> png = PrivateFiles.read(flow.screenshot(step));
    Optional<byte[]> tree = PrivateFiles.read(flow.tree(step));
    if (png.isEmpty() && tree.isEmpty()) {
      return;
    }
    html.details(step.equals(flow.culprit()), "");
    html.element("summary", "screen and tree", "class", "dim").open("div", "class", "screen");
    png.ifPresent(bytes -> image("The screen", bytes));
    tree.ifPresent(text -> html.element("pre", new String(text, UTF_8)));
    html.close().close();
  }
}
