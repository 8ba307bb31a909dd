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
  private static final List<String> COMMANDS =
      List.of(
          "--stub snapshot",
          "snapshot --json",
          "snapshot --interactive --diff",
          "snapshot --depth 2",
          "tap 5 5 --timeout 10s --verbose",
          "tap 5 5 --key first --json",
          "tap 5 5 --key first",
          "tap id=email --key second --postcondition id=email",
          "type text",
          "fill id=email text",
          "find type=Button --json",
          "wait-for label*=guest",
          "expect id=guest visible",
          "long-press 5 5 --hold 1ms",
          "scroll down",
          "drag 5 5 5 50",
          "has-text Help --json",
          "alert",
          "app-state",
          "appearance",
          "tap @e1",
          "tap -1 5 --json");

  private Rehearsal() {}

  public static void main(String[] args) throws IOException, ClassNotFoundException {
    if (Environment.system().onTape()) {
      System.exit(1); // There, every target is replaced by the tape's.
    }
    Cli.configureLibraries();
    Class.forName("dev.truetap.cli.Main"); // Or each start would open a jar for it.
    try (ScratchFolder home = ScratchFolder.create()) {
      Cli cli =
          new Cli(
              new Environment(Map.of("TRUETAP_HOME", home.path().toString())), Terminal.system());
      try {
        for (String command : COMMANDS) {
          cli.run(List.of(command.split(" ")));
        }
        Path flow = Files.writeString(home.path().resolve("flow.yaml"), "- tapOn: {id: email}\n");
        cli.run(List.of("--stub", "run", flow.toString()));
      } finally {
        cli.run(List.of("--stub", "close"));
      }
    }
    System.exit(0);
  }
}
