package dev.truetap.cli.internal.flow;

import dev.truetap.flow.internal.evidence.Manifest;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.internal.io.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Where runs are kept, and how people name them. */
final class Runs {
  private Runs() {}

  /** A folder, or else the name of a run in the home. */
  static Path find(Path home, Path named) {
    Path inHome = home.resolve("runs").resolve(named);
    return !RunFolder.exists(named) && Files.isDirectory(inHome) ? inHome : named;
  }

  /** The folder as one word for a shell. */
  static String word(Path run) {
    String path = Printable.of(FlowLoader.shown(run));
    path = path.startsWith("-") ? "./" + path : path;
    return path.matches("[\\w./-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }

  static String resumeLine(Path run, List<Manifest.Entry> flows) {
    return "truetap run --resume "
        + word(run)
        + flows.stream()
            .flatMap(flow -> flow.givenVariables().stream())
            .distinct()
            .sorted()
            .map(name -> " -e " + name)
            .collect(Collectors.joining());
  }
}
