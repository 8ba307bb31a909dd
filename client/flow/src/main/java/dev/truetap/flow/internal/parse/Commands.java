package dev.truetap.flow.internal.parse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of all commands, and why some of Maestro's are refused. */
final class Commands {
  private static final List<String> BLOCKS = List.of("runFlow", "repeat", "retry");
  private static final Map<String, Command> LEAVES =
      Stream.of(
              AppCommands.ALL,
              TouchCommands.ALL,
              CheckCommands.ALL,
              ScriptCommands.ALL,
              SimulatorCommands.ALL)
          .flatMap(List::stream)
          .collect(Collectors.toUnmodifiableMap(c -> Fields.fold(c.name()), c -> c));
  private static final List<String> AI =
      List.of("assertWithAI", "assertNoDefectsWithAI", "extractTextWithAI");

  private Commands() {}

  /**
   * The usual spelling of a command's name.
   *
   * @throws Refusal if there is no such command
   */
  static String name(Yaml.Scalar written) {
    String name = written.text().equals("hide keyboard") ? "hideKeyboard" : written.text();
    Optional<String> known =
        leaf(name)
            .map(Command::name)
            .or(() -> BLOCKS.stream().filter(name::equalsIgnoreCase).findAny());
    return known.orElseThrow(() -> new Refusal(written.where(), whyNot(name)));
  }

  static Optional<Command> leaf(String name) {
    return Optional.ofNullable(LEAVES.get(Fields.fold(name)));
  }

  private static String whyNot(String name) {
    if (AI.stream().anyMatch(name::equalsIgnoreCase)) {
      return name + " is not supported: it needs Maestro's AI service; confirm asks a person";
    }
    // What follows a missing colon may be text to type, which no message repeats.
    String word = name.split("[\\s:]", -1)[0];
    if (!word.equals(name) && leaf(word).isPresent()) {
      return word + " needs a colon and a space before its value";
    }
    List<String> names =
        Stream.concat(BLOCKS.stream(), LEAVES.values().stream().map(Command::name)).toList();
    return "there is no command '" + word + "'" + Spelling.suggestion(word, names, "");
  }
}
