package dev.truetap.cli.internal;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.time.DurationText;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;

/** picocli, set up for one command. */
final class Parser {
  private Parser() {}

  static void parse(Verb verb, ParsedCommand into, List<String> words) {
    try {
      commandLine(verb, into).parseArgs(words.toArray(new String[0]));
    } catch (CommandLine.ParameterException e) {
      throw Failure.badInput(complaint(e) + ". See `truetap " + verb.name() + " --help`.");
    }
  }

  /** If the command takes text, a stray word is not quoted, as it may be part of a password. */
  private static String complaint(CommandLine.ParameterException e) {
    boolean takesText = e.getCommandLine().getCommandSpec().findOption("--stdin") != null;
    return takesText && e instanceof CommandLine.UnmatchedArgumentException
        ? "There is an unknown option or a word too many. Give the text as one argument, after --"
            + " if it starts with a dash"
        : Printable.of(String.valueOf(e.getMessage()), 400);
  }

  static String usage(Verb verb, boolean colour) {
    CommandLine parser = commandLine(verb, ParsedCommand.blank(verb));
    parser.getCommandSpec().usageMessage().sortOptions(false).abbreviateSynopsis(true).width(100);
    return parser.getUsageMessage(colour ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF);
  }

  private static CommandLine commandLine(Verb verb, ParsedCommand into) {
    CommandLine parser = new CommandLine(into.action());
    if (into.action() instanceof Mutation) {
      parser.addMixin("key", into.key());
    }
    return parser
        .addMixin("global", into.options())
        .setCommandName("truetap " + verb.name())
        .setExpandAtFiles(false) // "@file" is text to type, and "@e3" is a ref.
        .setPosixClusteredShortOptionsAllowed(
            false) // Or "type -hello" would show help, and exit 0.
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Duration.class, new DurationConverter());
  }

  /**
   * Not a lambda: Java 17 leaves an interface of picocli's age out of the class archive once a
   * lambda implements it, and with it each of picocli's own converters.
   */
  private static final class DurationConverter implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return DurationText.parse(text);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }
}
