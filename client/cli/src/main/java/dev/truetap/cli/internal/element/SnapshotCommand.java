package dev.truetap.cli.internal.element;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Plain;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.element.Elements;
import dev.truetap.internal.operation.ElementOperations;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    header = "Show the screen as text, with a ref for each element.",
    footer = {
      "%nA ref such as @e3 is a selector. --depth, --scope and --raw give none.",
      "%nExamples:",
      "  truetap --stub snapshot",
      "  truetap snapshot --interactive --diff",
      "  truetap snapshot --scope products --json"
    })
final class SnapshotCommand implements Reading, Plain {
  @Option(
      names = {"--interactive", "-i"},
      description = "Only what a user can act on.")
  private boolean interactive;

  @Option(names = "--diff", description = "Only what has changed since the last snapshot.")
  private boolean diff;

  @Option(names = "--observe-only", description = "Do not bring the app to the front.")
  private boolean observeOnly;

  @Option(names = "--depth", paramLabel = "N", description = "No deeper than N levels.")
  private @Nullable Integer depth;

  @Option(
      names = "--scope",
      paramLabel = "TEXT",
      description = "Only the inside of the element with this label or id.")
  private @Nullable String scope;

  @Option(names = "--raw", description = "Every element, without the runner's filtering or ours.")
  private boolean raw;

  /** The nodes are left out of a diff, which is asked for to get less. */
  private record Shown(
      String text,
      @Nullable List<Node> nodes,
      boolean truncated,
      @Nullable Rect keyboard,
      @Nullable String systemSurface) {}

  @Override
  public boolean take(List<String> operands) {
    return operands.isEmpty();
  }

  @Override
  public CommandResult run(Invocation in) {
    boolean special = depth != null || scope != null || raw;
    if (special && diff) {
      throw Failure.badInput("--diff needs refs, so it cannot go with --depth, --scope or --raw.");
    }
    Elements.View view =
        in.device()
            .run(
                special
                    ? new ElementOperations.ReadPlainOutline(
                        new SnapshotOptions(interactive, depth, scope, raw, observeOnly))
                    : new ElementOperations.ReadOutline(observeOnly, interactive, diff));
    Snapshot snapshot = view.snapshot();
    List<Node> nodes = interactive ? view.listed() : snapshot.nodes();
    return CommandResult.of(
        new Shown(
            view.text(),
            diff ? null : nodes,
            snapshot.truncated(),
            snapshot.keyboard(),
            snapshot.systemSurface()),
        view.text());
  }
}
