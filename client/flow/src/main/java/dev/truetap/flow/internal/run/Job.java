package dev.truetap.flow.internal.run;

import static java.util.Objects.requireNonNull;

import dev.truetap.flow.internal.evidence.EvidenceLog;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.walk.LogRow;
import dev.truetap.flow.internal.walk.Next;
import dev.truetap.flow.internal.walk.Walk;
import dev.truetap.internal.operation.Verdicts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One flow of a run, with its log. It runs only if it is unfinished and nothing speaks against it.
 */
final class Job {
  private final Manifest.Entry entry;
  private final FlowFolder folder;
  private @Nullable EvidenceLog log;
  private @Nullable Flow flow;
  private @Nullable String objection;

  Job(Manifest.Entry entry, FlowFolder folder) {
    this.entry = entry;
    this.folder = folder;
    try {
      log = EvidenceLog.read(folder.log());
    } catch (IOException e) {
      objection = "The log " + folder.log() + " cannot be used: " + e.getMessage() + ".";
    }
  }

  Manifest.Entry entry() {
    return entry;
  }

  Flow flow() {
    return requireNonNull(flow);
  }

  FlowFolder folder() {
    return folder;
  }

  List<LogRow> rows() {
    return log == null ? List.of() : log.rows();
  }

  boolean finished() {
    return !rows().isEmpty() && rows().get(rows().size() - 1) instanceof LogRow.End;
  }

  boolean runnable() {
    return objection == null && flow != null && !finished();
  }

  /** The device that it began on, and must stay on. */
  Optional<String> device() {
    LogRow first = rows().isEmpty() ? null : rows().get(0);
    return first instanceof LogRow.Visit visit ? Optional.of(visit.device()) : Optional.empty();
  }

  long lastActive() {
    return rows().stream()
        .filter(LogRow.Intent.class::isInstance)
        .mapToLong(LogRow::at)
        .max()
        .orElse(0);
  }

  /** Takes the flow that the log must be a walk of. */
  void use(Flow loaded) {
    flow = loaded;
    if (Walk.fold(loaded, rows()).next() instanceof Next.Broken broken) {
      object("The flow could not have written " + folder.log() + ": " + broken.why() + ".");
    }
  }

  /** Loads the flow again, and objects to any difference from the one that the run began with. */
  void reload(RunFolder run, Map<String, String> given) {
    Map<String, String> variables = new HashMap<>(entry.publicVariables());
    variables.putAll(given);
    List<String> changed;
    try {
      changed = run.changedVariables(entry, variables);
    } catch (IOException e) {
      object("The variables cannot be compared with those that the run began with: " + e + ".");
      return;
    }
    if (!changed.isEmpty()) {
      object(
          String.join(", ", changed)
              + " changed since the run began. Resume with the same values, or start a new run.");
      return;
    }
    FlowLoader.load(Path.of(entry.file()), variables)
        .flow()
        .filter(loaded -> loaded.digest().equals(entry.digest()))
        .map(loaded -> loaded.withPublic(entry.publicVariables().keySet()))
        .ifPresentOrElse(
            this::use,
            () ->
                object(
                    entry.file()
                        + ", or a flow that it includes, was edited or moved since the run began."
                        + " Put it back and resume, or start a new run."));
  }

  private void object(String why) {
    objection = objection == null ? why : objection;
  }

  FlowReport run(Lane lane, Progress progress) {
    progress.flowBegins(entry, lane.device(), !rows().isEmpty());
    try (EvidenceLog open = requireNonNull(log)) {
      new FlowRun(this, flow(), open, lane, progress).run(lane.device()).ifPresent(this::object);
    } catch (IOException e) {
      String why = "The flow's folder cannot be written, so nothing more was sent: " + e;
      object(why + ". Mend that and resume.");
    } catch (RuntimeException e) {
      object("Truetap itself failed: " + new Redactor(flow()).apply(e.toString()) + ".");
    }
    return report();
  }

  /** Writes down a finding on the attempt that the log halts at. */
  void resolve(boolean yes) throws IOException {
    LogRow.Review review = (LogRow.Review) FlowReport.lastWord(rows()).orElseThrow();
    requireNoChild();
    try (EvidenceLog open = requireNonNull(log)) {
      open.append(new LogRow.Finding(System.currentTimeMillis(), review.attempt(), yes), true);
    }
  }

  /** Refuses while a program or a tool that the last attempt started may still be at work. */
  void requireNoChild() throws IOException {
    Optional<LogRow> last =
        rows().stream().filter(LogRow.Intent.class::isInstance).reduce((first, second) -> second);
    if (last.isPresent()) {
      Verdicts.requireNoChild(folder.ledger(), ((LogRow.Intent) last.get()).key());
    }
  }

  FlowReport report() {
    return FlowReport.of(entry, folder, rows(), objection);
  }
}
