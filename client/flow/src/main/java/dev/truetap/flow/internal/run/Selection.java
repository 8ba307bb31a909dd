package dev.truetap.flow.internal.run;

import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Listing;
import dev.truetap.flow.internal.parse.FlowLoader;
import dev.truetap.flow.internal.parse.Loaded;
import dev.truetap.flow.internal.parse.Problem;
import dev.truetap.flow.internal.parse.Spelling;
import dev.truetap.flow.internal.parse.Workspace;
import dev.truetap.internal.contract.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which of the flows under some paths to run, and in which order.
 *
 * @param includeTags a flow needs one of them, if there are any
 * @param excludeTags a flow must have none of them
 * @param config the settings to use in place of each folder's own
 * @param shard which of {@code shards} equal shares, from 1
 */
public record Selection(
    List<String> includeTags,
    List<String> excludeTags,
    @Nullable Path config,
    int shard,
    int shards) {
  /**
   * The flows that were chosen.
   *
   * @param files what came of reading each
   * @param problems of those flows and their folders; unless all are warnings, nothing may run
   */
  public record Chosen(List<Loaded> files, List<Problem> problems) {
    public boolean canRun() {
      return problems.stream().allMatch(problem -> problem.kind() == Problem.Kind.WARNING);
    }

    /** Throws bad input that lists the problems, unless all of them are warnings. */
    public void requireRunnable() {
      if (!canRun()) {
        Problem.refuse(problems);
      }
    }

    /** Those that can run. */
    public List<Flow> flows() {
      return files.stream().flatMap(loaded -> loaded.flow().stream()).toList();
    }
  }

  /** Every machine that is given the same paths and tags deals the same shares. */
  public Chosen choose(List<Path> paths, Map<String, String> variables) {
    Set<Problem> problems = new LinkedHashSet<>();
    Set<Path> seen = new HashSet<>();
    // A sequence is dealt whole.
    List<List<Loaded>> units = new ArrayList<>();
    for (Path path : paths) {
      // A shell's *.yaml names the workspace's settings along with its flows.
      if (paths.size() > 1 && Files.isRegularFile(path) && Workspace.holdsSettings(path)) {
        continue;
      }
      Workspace workspace = Workspace.of(path, config);
      problems.addAll(workspace.problems());
      List<Loaded> matching =
          workspace.files().stream()
              .filter(file -> seen.add(file.toAbsolutePath().normalize()))
              .map(file -> FlowLoader.load(file, variables))
              .filter(loaded -> wanted(loaded, workspace))
              .collect(Collectors.toCollection(ArrayList::new));
      if (Files.isDirectory(path)) {
        List<Loaded> sequence = takeSequence(matching, workspace.sequence(), problems);
        Optional.of(sequence).filter(any -> !any.isEmpty()).ifPresent(units::add);
      }
      matching.forEach(loaded -> units.add(List.of(loaded)));
    }
    if (units.isEmpty() && problems.stream().allMatch(p -> p.kind() == Problem.Kind.WARNING)) {
      throw Failure.badInput(
          seen.isEmpty() ? "These files hold settings, and no flow." : "No flow matches the tags.");
    }
    List<Loaded> files = new ArrayList<>();
    for (int i = shard - 1; i < units.size(); i += shards) {
      files.addAll(units.get(i));
    }
    files.forEach(loaded -> problems.addAll(loaded.problems()));
    return new Chosen(files, List.copyOf(problems));
  }

  /**
   * Takes the flows of a sequence out of {@code flows}. As in Maestro, the sequence ends before the
   * first name that no chosen flow has, and may not lack its first flow alone.
   */
  private static List<Loaded> takeSequence(
      List<Loaded> flows, Workspace.Sequence sequence, Set<Problem> problems) {
    Map<String, Loaded> byName = new HashMap<>();
    flows.forEach(loaded -> byName.put(loaded.name(), loaded));
    Listing.Order order =
        sequence.continueOnFailure() ? Listing.Order.FOLLOWS : Listing.Order.FOLLOWS_IF_PASSED;
    List<Loaded> taken = new ArrayList<>();
    Set<Path> files = new HashSet<>();
    for (String name : sequence.names()) {
      Loaded next = byName.get(name);
      if (next == null) {
        boolean headless =
            taken.isEmpty() && sequence.names().stream().anyMatch(byName::containsKey);
        problems.add(
            new Problem(
                headless ? Problem.Kind.ERROR : Problem.Kind.WARNING,
                sequence.where(),
                "flowsOrder names '"
                    + name
                    + "', and no chosen flow has that name, so the sequence "
                    + (taken.isEmpty() ? "cannot begin" : "ends there")
                    + Spelling.suggestion(name, byName.keySet(), "")));
        break;
      }
      files.add(next.file());
      taken.add(taken.isEmpty() ? next : next.withOrder(order));
    }
    flows.removeIf(loaded -> files.contains(loaded.file()));
    return taken;
  }

  private boolean wanted(Loaded loaded, Workspace workspace) {
    // A file too broken to show its tags may be one that was meant.
    if (loaded.tags().isEmpty()) {
      return true;
    }
    List<String> tags = loaded.tags().get();
    return includes(tags, workspace)
        && Collections.disjoint(tags, excludeTags)
        && Collections.disjoint(tags, workspace.excludeTags());
  }

  private boolean includes(List<String> tags, Workspace workspace) {
    return (includeTags.isEmpty() && workspace.includeTags().isEmpty())
        || !Collections.disjoint(tags, includeTags)
        || !Collections.disjoint(tags, workspace.includeTags());
  }
}
