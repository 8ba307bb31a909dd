package dev.truetap.flow.internal.model;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A flow that is ready to run.
 *
 * @param app the header's {@code appId}; null leaves it to the target
 * @param digest changes whenever the file or one that it includes does
 * @param variables each outside variable that the flow read, with its value if it had one
 * @param unread each variable that was given and not read, if the flow runs a program, which may
 *     find it in the environment
 * @param publicNames the variables whose values may be shown and stored
 * @param typed all text that the flow types and that is known before the run
 */
public record Flow(
    Path file,
    String name,
    @Nullable String app,
    Step root,
    String digest,
    Map<String, Optional<String>> variables,
    Map<String, String> unread,
    Set<String> publicNames,
    Set<String> typed,
    Listing listing) {
  /** The same, with these variables no longer secret. */
  public Flow withPublic(Set<String> names) {
    Map<String, String> secret = new TreeMap<>(unread);
    secret.keySet().removeAll(names);
    return new Flow(file, name, app, root, digest, variables, secret, names, typed, listing);
  }

  /** The same, with its place in a sequence. */
  public Flow withOrder(Listing.Order order) {
    Listing placed = new Listing(listing.tags(), listing.properties(), order);
    return new Flow(file, name, app, root, digest, variables, unread, publicNames, typed, placed);
  }

  /** The public variables that the flow reads. */
  public Map<String, String> publicVariables() {
    Map<String, String> values = new TreeMap<>();
    for (String variable : publicNames) {
      variables.getOrDefault(variable, Optional.empty()).ifPresent(v -> values.put(variable, v));
    }
    return values;
  }

  /** Every step, in the order written. */
  public Stream<Step> steps() {
    return root.withDescendants();
  }

  @Override
  public String toString() {
    return name;
  }
}
