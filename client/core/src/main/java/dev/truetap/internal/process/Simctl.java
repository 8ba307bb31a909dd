package dev.truetap.internal.process;

import dev.truetap.internal.io.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code xcrun simctl}, for one simulator. */
public record Simctl(Path xcrun, String udid, Children children) {
  public Simctl(Path xcrun, String udid) {
    this(xcrun, udid, Children.SYSTEM);
  }

  /**
   * {@code simctl VERB OPTIONS UDID ARGUMENTS}.
   *
   * @param input its stdin, which like the variables that are added to its environment may be
   *     secret
   */
  public record Command(
      String verb,
      List<String> options,
      List<String> arguments,
      String input,
      Map<String, String> variables) {
    public Command(String verb, List<String> options, List<String> arguments) {
      this(verb, options, arguments, "", Map.of());
    }

    public Command withInput(String text) {
      return new Command(verb, options, arguments, text, variables);
    }

    public Command withVariables(Map<String, String> added) {
      return new Command(verb, options, arguments, input, added);
    }

    @Override
    public String toString() {
      return "simctl " + verb;
    }

    public static Command of(String verb, String... arguments) {
      return new Command(verb, List.of(), List.of(arguments));
    }
  }

  public Child.Result run(Command command, Duration timeout) {
    return run(command, timeout, null);
  }

  /** The same, under a tag if the command can change something. */
  public Child.Result run(Command command, Duration timeout, @Nullable ChildTag tag) {
    return children.run(line(command), command, timeout, tag);
  }

  public List<String> line(Command command) {
    List<String> line = new ArrayList<>(List.of(xcrun.toString(), "simctl", command.verb()));
    line.addAll(command.options());
    line.add(udid);
    line.addAll(command.arguments());
    return line;
  }

  /** Why a run was no success, as the end of a sentence. */
  public static String describe(Child.Result result) {
    if (result instanceof Child.NotStarted failed) {
      return failed.error() + ".";
    }
    if (result instanceof Child.Exited exited) {
      String said =
          exited
              .stderr()
              .lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty())
              .collect(Collectors.joining(" / "));
      return "it exited "
          + exited.status()
          + (said.isEmpty() ? "." : " (" + Printable.of(said, 500) + ").");
    }
    return Thread.currentThread().isInterrupted()
        ? "it was interrupted."
        : "it did not end in time.";
  }
}
