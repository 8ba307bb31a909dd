package dev.truetap.cli.internal;

import static java.util.Objects.requireNonNullElse;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.operation.Verdicts;
import dev.truetap.internal.process.GracefulStop;
import dev.truetap.internal.session.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs one command line, and prints whatever it throws as an error with a verdict. */
public record Cli(Environment environment, Terminal terminal) {
  /** Sets the system properties that suit a process which is only this command line. */
  public static void configureLibraries() {
    // Restarts and progress are told on stderr anyway, in plainer words than the log's.
    if (System.getProperty("org.slf4j.simpleLogger.defaultLogLevel") == null) {
      System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
      System.setProperty("slf4j.internal.verbosity", "WARN");
    }
    // picocli would load every one of these types at each start.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
  }

  /** The release, or {@code dev} outside a jar. */
  public static String version() {
    return requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "dev");
  }

  /** Runs the command, prints how it ended, and returns the exit status. */
  public int run(List<String> words) {
    Arguments arguments = new Arguments(words);
    Output output = new Output(terminal, arguments.has("--json"));
    GracefulStop.Hold untilPrinted = GracefulStop.report();
    try (untilPrinted) {
      Ended ended;
      try {
        ended = route(arguments);
      } catch (Throwable thrown) {
        return output.print(underKeys(Failure.from(thrown), arguments));
      }
      int exit = output.print(ended.result());
      if (!output.failed()) {
        return exit;
      }
      if (exit != 0 && ended.mayHaveMutated()) {
        // The status of a failed flow or program is its verdict, and must stand.
        terminal
            .err()
            .println("error: The command failed, and its report could not be written to stdout.");
        return exit;
      }
      Failure lost = Verdicts.ofLostResult(ended.result().receipt(), ended.mayHaveMutated());
      return output.print(underKeys(lost, arguments));
    }
  }

  /** A command that ran to its end. */
  private record Ended(CommandResult result, boolean mayHaveMutated) {}

  private Ended route(Arguments arguments) {
    arguments.checkDecoded();
    Optional<Arguments.Found> found = arguments.find();
    if (found.isPresent()) {
      return parseAndRun(found.get());
    }
    int index = arguments.nameIndex();
    boolean helpWanted = arguments.has("--help") || arguments.has("-h");
    if (index < 0) {
      if (arguments.has("--version")) {
        return new Ended(CommandResult.of("version", version(), "truetap " + version()), false);
      }
      if (helpWanted || arguments.words().isEmpty()) {
        return help(Overview.text());
      }
      throw Failure.badInput("No command was given. `truetap --help` lists them.");
    }
    String name = arguments.words().get(index);
    if (name.equals("help")) {
      List<String> words = new ArrayList<>(arguments.without(index).words());
      words.add(0, "--help");
      return route(new Arguments(words));
    }
    if (helpWanted && !Overview.family(name).isEmpty()) {
      return help(Overview.family(name));
    }
    throw Overview.unknown(name);
  }

  private Ended parseAndRun(Arguments.Found found) {
    Preload preload = Preload.start();
    ParsedCommand parsed;
    try {
      parsed = ParsedCommand.of(found);
    } finally {
      preload.awaitLibraries();
    }
    try (Invocation in = new Invocation(environment, terminal, parsed.options(), parsed.key())) {
      return parsed.options().help
          ? help(Parser.usage(found.verb(), in.colour()))
          : perform(parsed.action(), in);
    }
  }

  private static Ended help(String text) {
    return new Ended(CommandResult.of("help", text, text), false);
  }

  private static Ended perform(CommandAction action, Invocation in) {
    try {
      return new Ended(action.run(in), !action.readOnly());
    } catch (Throwable unexpected) {
      // A mutation without a device has sent nothing. Any other command may have changed the app.
      boolean harmless = action.readOnly() || (action instanceof Mutation && !in.openedDevice());
      throw Verdicts.ofThrown(unexpected, !harmless);
    }
  }

  /** With a key, the verdict also covers its earlier uses, even if the command was misspelt. */
  private Failure underKeys(Failure failure, Arguments arguments) {
    Failure covered = failure;
    for (String key : arguments.keys()) {
      covered = Verdicts.underKey(environment.home(), key, covered);
    }
    return covered;
  }
}
