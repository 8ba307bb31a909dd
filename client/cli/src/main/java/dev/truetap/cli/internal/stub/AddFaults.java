package dev.truetap.cli.internal.stub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.cli.internal.CommandAction;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.session.ScratchFolder;
import dev.truetap.internal.stub.FaultFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Script faults for the stub's next commands.",
    footer = {
      "%nExamples:",
      "  truetap stub fault '{\"command\":\"tap\",\"phase\":\"afterEffect\",\"action\":\"die\"}'",
      "  truetap stub fault '{\"action\":\"clear\"}'",
      "  truetap stub fault --file faults.jsonl"
    })
final class AddFaults implements CommandAction {
  @Parameters(paramLabel = "JSON", description = "A fault. docs/stub.md lists the actions.")
  private List<String> given = new ArrayList<>();

  @Option(names = "--file", paramLabel = "FILE", description = "A file with a fault on each line.")
  private @Nullable Path file;

  @Mixin private Place place = new Place();

  @Override
  public CommandResult run(Invocation in) throws IOException, InterruptedException {
    if (given.isEmpty() == (file == null)) {
      throw Failure.badInput("Give faults as JSON, or --file, but not both.");
    }
    byte[] script = file == null ? fromArguments() : fromFile(file);
    try (ScratchFolder scratch = ScratchFolder.create()) {
      Path copy = Files.write(scratch.path().resolve("faults.jsonl"), script).toAbsolutePath();
      String source = file == null ? "Fault " : Printable.of(file.toString()) + " line ";
      CheckFile.summary(
          copy, complaint -> complaint.replace(Printable.of(copy + " line "), source));
    }
    List<ObjectNode> faults = new ArrayList<>();
    for (String line : new String(script, UTF_8).replaceFirst("^\uFEFF", "").split("\n", -1)) {
      // The rest is blank or a comment.
      if (line.strip().startsWith("{")
          && Json.tree(line.getBytes(UTF_8)) instanceof ObjectNode fault
          && !(fault.size() == 1 && fault.has("version"))) {
        faults.add(fault);
      }
    }
    new FaultFile(place.open(in, null).device(place.index())).append(faults);
    return CommandResult.of(
        "added",
        faults.size(),
        "ok (" + faults.size() + (faults.size() == 1 ? " fault" : " faults") + " added)");
  }

  private byte[] fromArguments() {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < given.size(); i++) {
      if (!given.get(i).strip().startsWith("{")) {
        throw Failure.badInput(
            "Fault "
                + (i + 1)
                + " must be a JSON object, like {\"action\":\"close\"}. For a file, use --file.");
      }
      lines.append(given.get(i).replace('\n', ' ')).append('\n');
    }
    return lines.toString().getBytes(UTF_8);
  }

  private static byte[] fromFile(Path file) {
    try {
      return PrivateFiles.read(file, FaultFile.MAX_BYTES)
          .orElseThrow(() -> new IOException("there is no such file"));
    } catch (IOException e) {
      throw Failure.badInput(Printable.of("Cannot read " + file + ": " + e.getMessage()) + ".");
    }
  }
}
