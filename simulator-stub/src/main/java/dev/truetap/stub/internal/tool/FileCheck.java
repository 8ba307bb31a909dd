package dev.truetap.stub.internal.tool;

import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.fault.FaultReader;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.WholeFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Checks a file that a user wrote, without a simulator. */
public final class FileCheck {
  private FileCheck() {}

  /** Says what a sound file holds: faults if its name ends in .jsonl, or else an app. */
  public static String describe(Path file) throws IOException {
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".jsonl")) {
      return GivenApp.read(file).description();
    }
    if (!Files.isRegularFile(file)) {
      throw new BadInputException("there is no such fault file").in(file);
    }
    List<String> faults = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    String[] lines = new String(WholeFiles.given(file), StandardCharsets.UTF_8).split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      try {
        Fault fault = FaultReader.read(i + 1, lines[i]);
        if (fault != null) {
          faults.add(Fault.word(fault.action()));
        }
      } catch (BadInputException e) {
        errors.add(file + " line " + (i + 1) + ": " + e.getMessage());
      }
    }
    if (!errors.isEmpty()) {
      throw new BadInputException(
          String.join("\n", errors.subList(0, Math.min(20, errors.size()))));
    }
    return "faults: " + (faults.isEmpty() ? "none" : String.join(", ", faults));
  }
}
