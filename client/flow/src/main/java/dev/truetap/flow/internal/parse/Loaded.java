package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Listing;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What came of reading a flow file.
 *
 * @param name the header's, or else the file's
 * @param lacksApp whether the header was read, and has no {@code appId}
 * @param flow present only if it can run as it is
 * @param tags present if the header could be read, even if the flow has problems
 */
public record Loaded(
    Path file,
    String name,
    boolean lacksApp,
    Optional<Flow> flow,
    Optional<List<String>> tags,
    List<Problem> problems) {
  /** The same, with the flow's place in a sequence. */
  public Loaded withOrder(Listing.Order order) {
    return new Loaded(file, name, lacksApp, flow.map(any -> any.withOrder(order)), tags, problems);
  }

  /** Whether it can run once its variables are given. */
  public boolean isValid() {
    return problems.stream().noneMatch(problem -> problem.kind() == Problem.Kind.ERROR);
  }
}
