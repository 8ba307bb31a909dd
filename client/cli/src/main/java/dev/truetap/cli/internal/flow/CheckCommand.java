package dev.truetap.cli.internal.flow;

import dev.truetap.Target;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.parse.Loaded;
import dev.truetap.flow.internal.parse.Problem;
import dev.truetap.flow.internal.run.Selection;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    header = "Find all problems of flows, without a device.",
    description =
        "It judges the flows that run would take, with their sub-flows. Exit 2 if one is refused.",
    footer = {"%nExamples:", "  truetap check fixtures/flows"})
final class CheckCommand implements Reading {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Flow files, or folders of them.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private VariableOptions variables = new VariableOptions();

  @Mixin private SelectionOptions choice = new SelectionOptions();

  private record Checked(List<String> accepted, List<String> refused, List<Line> problems) {}

  private record Line(String kind, String file, int line, String message) {
    static Line of(Problem problem) {
      return new Line(
          WireNames.camel(problem.kind()),
          problem.where().file(),
          problem.where().line(),
          problem.message());
    }
  }

  @Override
  public CommandResult run(Invocation in) {
    Map<String, String> given = variables.read(in.environment());
    Selection.Chosen chosen = choice.selection().choose(paths, given);
    List<Problem> problems = new ArrayList<>(chosen.problems());
    Map<String, Boolean> valid = new LinkedHashMap<>();
    for (Loaded loaded : chosen.files()) {
      boolean noApp = loaded.lacksApp() && !hasApp(in);
      if (noApp) {
        problems.add(Problem.noApp(loaded.file()));
      }
      valid.put(FlowLoader.shown(loaded.file()), loaded.isValid() && !noApp);
    }
    Map<Boolean, List<String>> files =
        valid.keySet().stream()
            .collect(Collectors.partitioningBy(file -> valid.getOrDefault(file, false)));
    Checked checked =
        new Checked(
            files.getOrDefault(true, List.of()),
            files.getOrDefault(false, List.of()),
            problems.stream().map(Line::of).toList());
    String text =
        problems.stream().map(problem -> describe(problem) + "\n").collect(Collectors.joining())
            + checked.accepted().size()
            + " accepted, "
            + checked.refused().size()
            + " refused";
    boolean bad = problems.stream().anyMatch(problem -> problem.kind() == Problem.Kind.ERROR);
    return new CommandResult(checked, text, bad ? FlowCommands.BAD_FLOW : 0);
  }

  /** Whether a run would have an app for a flow that names none. The stub has its own. */
  private static boolean hasApp(Invocation in) {
    return in.app().or(in.environment()::app).isPresent()
        || Stream.concat(in.targets().stream(), in.environment().target().stream())
            .anyMatch(Target.Stub.class::isInstance);
  }

  /** A secret need not be at hand for a check, so a variable that is not set is only a note. */
  private static String describe(Problem problem) {
    return Printable.of(
        problem.kind() == Problem.Kind.UNSET
            ? problem.where() + ": note: " + problem.message()
            : problem.toString());
  }
}
