package dev.truetap.cli.internal.flow;

import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.script.ScriptRecord;
import dev.truetap.internal.contract.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which a person gives a script the reply that its request lost. */
final class ReplyOptions {
  @Option(
      names = "--reply",
      paramLabel = "FILE",
      description = "With yes: the body of the reply that a script's request lost, in UTF-8.")
  private @Nullable Path file;

  @Option(names = "--status", paramLabel = "N", description = "That reply's status. Default: 200.")
  private @Nullable Integer status;

  private @Nullable String body;

  /** Reads the reply, and refuses it before a finding is recorded if it is of no use. */
  void check(RunFolder run, @Nullable String flow, boolean yes) throws IOException {
    if (file == null && status == null) {
      return;
    }
    if (!yes) {
      throw Failure.badInput("--reply and --status go only with yes.");
    }
    if (status != null && (status < 200 || status > 599)) {
      throw Failure.badInput("--status must be from 200 to 599.");
    }
    body = file == null ? "" : read(file);
    for (Manifest.Entry entry : run.manifest().flows()) {
      if (flow == null || flow.equals(entry.id()) || flow.equals(entry.name())) {
        try (ScriptRecord record = ScriptRecord.of(run.folder(entry))) {
          if (record.awaitsReply()) {
            return;
          }
        }
      }
    }
    throw Failure.badInput("No request of a script waits for its reply. Nothing was recorded.");
  }

  private static String read(Path file) {
    try {
      if (!Files.isRegularFile(file) || Files.size(file) > ScriptRecord.MAX_REPLY) {
        throw Failure.badInput(
            "--reply must name a file of at most " + (ScriptRecord.MAX_REPLY >> 20) + " MiB.");
      }
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (IOException e) {
      throw Failure.badInput(file + " cannot be read as UTF-8: " + e + ".");
    }
  }

  /** Adds the reply, if one was given, to the record of the flow that has had its finding. */
  void supply(FlowFolder folder) throws IOException {
    if (body != null) {
      try (ScriptRecord record = ScriptRecord.of(folder)) {
        record.supply(status == null ? 200 : status, body);
      }
    }
  }
}
