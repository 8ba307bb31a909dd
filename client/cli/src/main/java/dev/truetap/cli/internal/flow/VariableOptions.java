package dev.truetap.cli.internal.flow;

import dev.truetap.cli.internal.Locales;
import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.session.Environment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** The variables that a command line gives to its flows. */
final class VariableOptions {
  @Option(
      names = {"-e", "--env"},
      paramLabel = "NAME[=VALUE]",
      description =
          "Set a variable. Without =VALUE it is read from the environment, as a secret should be.")
  private List<String> given = new ArrayList<>();

  @Option(
      names = "--public",
      paramLabel = "NAME[=VALUE]",
      description =
          "As -e, for a value that is no secret: reports show it, and a resume remembers it.")
  private List<String> shown = new ArrayList<>();

  Set<String> publicNames() {
    return shown.stream().map(word -> word.split("=", 2)[0]).collect(Collectors.toSet());
  }

  /** As in Maestro, the environment's MAESTRO_ variables count too. No error quotes a word. */
  Map<String, String> read(Environment environment) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.keySet().removeIf(name -> !name.startsWith("MAESTRO_"));
    Map<String, String> secrets = read("-e", given, environment);
    Map<String, String> others = read("--public", shown, environment);
    if (!Collections.disjoint(secrets.keySet(), others.keySet())) {
      throw Failure.badInput("A variable is given both with -e and with --public.");
    }
    variables.putAll(secrets);
    variables.putAll(others);
    variables.forEach(
        (name, value) -> {
          if (Locales.mangled(value)) {
            throw Failure.badInput(
                "The variable "
                    + Printable.of(name)
                    + " holds characters that this locale cannot carry. Set LC_ALL=C.UTF-8.");
          }
        });
    return variables;
  }

  private static Map<String, String> read(
      String option, List<String> words, Environment environment) {
    Map<String, String> variables = new HashMap<>();
    for (int i = 0; i < words.size(); i++) {
      String[] parts = words.get(i).split("=", 2);
      String value = parts.length == 2 ? parts[1] : environment.variables().get(parts[0]);
      if (!Scope.isName(parts[0]) || value == null) {
        throw Failure.badInput(
            option
                + " number "
                + (i + 1)
                + " must be NAME=VALUE, or the NAME of a variable that the environment has."
                + " A name holds letters, digits and underscores.");
      }
      variables.put(parts[0], value);
    }
    return variables;
  }
}
