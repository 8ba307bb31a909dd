package dev.truetap.cli.internal.flow;

import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.cli.internal.Result;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.parse.Loaded;
import dev.truetap.flow.internal.parse.Problem;
import dev.truetap.flow.internal.parse.Workspace;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    header = "Find all problems of flows, without a device.",
    description =
        "A folder means every .yaml and .yml file in it, at any depth. Exit 2 if a flow is refused.",
    footer = {"%nExamples:", "  truetap check fixtures/flows"})
final class CheckCommand implements Reading {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Flow files, or folders of them.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private VariableOptions variables = new VariableOptions();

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
  public Result run(Invocation in) {
    Map<String, String> given = variables.read(in.environment());
    Set<Problem> problems = new LinkedHashSet<>();
    Map<String, Boolean> valid = new LinkedHashMap<>();
    for (Path path : paths) {
      Workspace workspace = Workspace.everythingIn(path);
      problems.addAll(workspace.problems());
      for (Path file : workspace.files()) {
        Loaded loaded = FlowLoader.load(file, given);
        problems.addAll(loaded.problems());
        valid.put(FlowLoader.shown(file), loaded.isValid());
      }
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
    return new Result(checked, text, bad ? FlowCommands.BAD_FLOW : 0);
  }

  /** A sub-flow gets its variables from its caller, so here one that is not set is only a note. */
  private static String describe(Problem problem) {
    return Printable.of(
        problem.kind() == Problem.Kind.UNSET
            ? problem.where() + ": note: " + problem.message()
            : problem.toString());
  }
}
