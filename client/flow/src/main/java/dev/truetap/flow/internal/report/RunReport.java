package dev.truetap.flow.internal.report;

import dev.truetap.report.internal.ReportedRun;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** All the flows of a run. */
public record RunReport(Path folder, Instant began, List<FlowReport> flows)
    implements ReportedRun {}
