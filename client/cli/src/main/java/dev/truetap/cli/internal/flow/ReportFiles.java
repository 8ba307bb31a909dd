package dev.truetap.cli.internal.flow;

import dev.truetap.cli.internal.Invocation;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.report.internal.HtmlReport;
import dev.truetap.report.internal.JunitReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a run's reports go: into its folder, unless the command line names other files. */
final class ReportFiles {
  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "The HTML report. Default: report.html in the run's folder.")
  private @Nullable Path html;

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "The JUnit XML. Default: junit.xml in the run's folder.")
  private @Nullable Path junit;

  /** The reports that were written; null for one that could not be. */
  record Written(@Nullable String html, @Nullable String junit) {}

  /** Refuses, before the run, a file that could not be written or is likely to be a flow. */
  void check() {
    check("--html", html);
    check("--junit", junit);
    if (html != null
        && junit != null
        && html.toAbsolutePath().normalize().equals(junit.toAbsolutePath().normalize())) {
      throw Failure.badInput("--html and --junit name the same file.");
    }
  }

  private static void check(String option, @Nullable Path file) {
    if (file == null) {
      return;
    }
    String shown = option + " " + Printable.of(file.toString());
    if (file.toString().matches("(?is).*\\.(ya?ml|jsonl?)") || Files.isDirectory(file)) {
      throw Failure.badInput(
          shown + " must name the report's own file, not a folder, a flow or a log.");
    }
    Path nearest = file.toAbsolutePath();
    while (!Files.exists(nearest)) {
      nearest = PrivateFiles.parent(nearest);
    }
    if (!Files.isWritable(nearest) || !(Files.isDirectory(nearest) || Files.exists(file))) {
      throw Failure.badInput(shown + " cannot be written.");
    }
  }

  /** An earlier run's report must not pass for this one's, should this one be killed. */
  void removeStale(Invocation in) {
    for (Path file : Stream.of(html, junit).filter(Objects::nonNull).toList()) {
      try {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          Files.delete(file);
        }
      } catch (IOException e) {
        in.progress("warning: " + file + " is an earlier run's until this one ends: " + e);
      }
    }
  }

  Written write(Invocation in, RunReport run) {
    Path page = html == null ? run.folder().resolve("report.html") : html;
    Path xml = junit == null ? run.folder().resolve("junit.xml") : junit;
    return new Written(
        write(in, page, () -> HtmlReport.of(run, PrivateFiles.parent(page))),
        write(in, xml, () -> JunitReport.of(run)));
  }

  /** The steps have run by now, so a failure here must not replace their outcome. */
  private static @Nullable String write(Invocation in, Path file, Callable<byte[]> report) {
    try {
      Files.createDirectories(PrivateFiles.parent(file));
      return Files.write(file, report.call()).toAbsolutePath().toString();
    } catch (Exception e) {
      in.progress("warning: " + file + " was not written: " + e + ". A resume writes it again.");
      return null;
    }
  }
}
