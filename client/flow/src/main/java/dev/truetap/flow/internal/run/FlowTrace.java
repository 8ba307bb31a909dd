package dev.truetap.flow.internal.run;

import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.walk.Outcome;
import dev.truetap.flow.internal.walk.Row;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.trace.TraceWriter;
import dev.truetap.report.internal.TracePage;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The trace of one flow, and its page. A resume appends. Trouble with either stops no flow. */
final class FlowTrace implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FlowTrace.class);
  private static final Set<Outcome> FAILURES =
      Set.of(Outcome.FAILED, Outcome.UNKNOWN, Outcome.UNSENT);

  private final TraceWriter writer;
  private final FlowFolder folder;
  private Row.@Nullable Intent step;

  FlowTrace(TraceWriter writer, FlowFolder folder, Redactor redactor) {
    this.writer = writer;
    this.folder = folder;
    try {
      writer.start(folder.trace(), redactor::apply);
    } catch (Failure failure) {
      LOG.warn("{}", failure.what());
    }
  }

  /** Takes each row of the evidence log, so that calls and failures have their step. */
  void follow(Row row) {
    if (row instanceof Row.Intent intent) {
      step = intent;
      writer.step(intent.title(), intent.where());
    } else if (row instanceof Row.Verdict verdict
        && FAILURES.contains(verdict.outcome())
        && step != null) {
      writer.note(
          "failure", step.title(), Objects.toString(verdict.message(), ""), List.of(step.where()));
    }
  }

  @Override
  public void close() {
    writer.stop();
    try {
      TracePage.write(folder.trace(), folder.tracePage());
    } catch (IOException | Failure e) {
      LOG.warn("The page of the trace was not written: {}", e.getMessage());
    }
  }
}
