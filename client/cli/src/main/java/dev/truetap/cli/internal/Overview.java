package dev.truetap.cli.internal;

import dev.truetap.flow.internal.parse.Spelling;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** The list of commands, and what to say of a name that is none. */
final class Overview {
  private static final String HEAD =
      """
      Drives an iOS simulator. A command that changes the app is never sent twice, and
      every error says whether it was dispatched: yes, no or unknown.

      Usage: truetap [--runner-url URL | --device DEVICE [--xctestrun FILE] | --stub]
                     [--app BUNDLE_ID] [--timeout 45s] [--json] COMMAND ...

      Examples:
        truetap demo
        truetap --stub snapshot
        truetap tap 'label="Continue as guest"'
        truetap close
      """;

  private static final String FOOT =
      """

      The target and the app are remembered. `truetap COMMAND --help` tells more.
      Exit: 0 ok; 2 bad input, nothing sent; 3 failed, dispatched no; 4 failed, yes;
      5 failed, unknown. Any other exit means unknown.
      """;

  private Overview() {}

  static String text() {
    StringBuilder text = new StringBuilder(HEAD);
    for (Verbs.Group group : Verbs.Group.values()) {
      text.append('\n').append(group.title()).append(":\n");
      for (Verb verb : group.verbs()) {
        text.append(line(verb));
      }
    }
    return text + FOOT;
  }

  /** The commands of two words that start with this one, or nothing. */
  static String family(String first) {
    return Verbs.all().stream()
        .filter(verb -> verb.name().startsWith(first + " "))
        .map(Overview::line)
        .collect(Collectors.joining());
  }

  static Failure unknown(String name) {
    List<String> names = Verbs.all().stream().map(Verb::name).toList();
    List<String> family = names.stream().filter(one -> one.startsWith(name + " ")).toList();
    if (!family.isEmpty()) {
      return Failure.badInput(name + " must be one of: " + String.join(", ", family) + ".");
    }
    return Failure.badInput(
        "There is no command \""
            + Printable.of(name, 80)
            + "\". "
            + Spelling.nearest(name, names)
                .map(near -> "Did you mean \"" + near + "\"?")
                .orElse("`truetap --help` lists them."));
  }

  private static String line(Verb verb) {
    String header = String.join(" ", verb.type().getAnnotation(Command.class).header());
    return String.format(Locale.ROOT, "  %-17s %s\n", verb.name(), header);
  }
}
