package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.model.Where;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Something wrong with a flow, and where. */
public record Problem(Kind kind, Where where, String message) {
  /** How bad it is. */
  public enum Kind {
    /** The flow cannot run. */
    ERROR,
    /** The flow can run once a variable is given. */
    UNSET,
    /** The flow can run, but may not mean what its author meant. */
    WARNING
  }

  /** The problem of a flow that leaves its app to a command line that names none. */
  public static Problem noApp(Path flow) {
    return new Problem(
        Kind.ERROR,
        new Where(FlowLoader.shown(flow), 1),
        "the header has no appId, and --app is not given");
  }

  /** Throws bad input that lists the problems, if there are any. */
  public static void refuse(List<Problem> problems) {
    if (!problems.isEmpty()) {
      throw Failure.badInput(
          problems.stream()
              .map(problem -> "\n" + Printable.of(problem.toString()))
              .collect(Collectors.joining("", "The flows cannot run.", "")));
    }
  }

  @Override
  public String toString() {
    return where + ": " + (kind == Kind.WARNING ? "warning: " : "") + message;
  }
}
