package dev.truetap.cli.internal;

import dev.truetap.internal.session.Environment;
import dev.truetap.internal.session.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the commonest commands on a stub of its own, so that the launcher can archive the classes
 * that they load. It sees none of the user's settings, and so can reach no real device.
 */
public final class Rehearsal {
  private static final List<List<String>> COMMANDS =
      List.of(
          List.of("--stub", "snapshot"),
          List.of("snapshot", "--json"),
          List.of("tap", "5", "5", "--timeout", "10s"),
          List.of("tap", "5", "5", "--key", "rehearsal", "--json"),
          List.of("tap", "id=email"),
          List.of("type", "text"),
          List.of("scroll", "down"),
          List.of("tap", "-1", "5", "--json"));

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    if (Environment.system().onTape()) {
      System.exit(1); // There, every target is replaced by the tape's.
    }
    Cli.configureLibraries();
    try (ScratchFolder home = ScratchFolder.create()) {
      Cli cli =
          new Cli(
              new Environment(Map.of("TRUETAP_HOME", home.path().toString())), Terminal.system());
      try {
        COMMANDS.forEach(cli::run);
        Path flow = Files.writeString(home.path().resolve("flow.yaml"), "- tapOn: {id: email}\n");
        cli.run(List.of("--stub", "run", flow.toString()));
      } finally {
        cli.run(List.of("--stub", "close"));
      }
    }
    System.exit(0);
  }
}
