package dev.truetap.flow.internal.model;

import java.util.List;
import java.util.Map;

/**
 * How a run lists a flow among its others.
 *
 * @param properties the header's, for the reports
 */
public record Listing(List<String> tags, Map<String, String> properties, Order order) {
  public static final Listing NONE = new Listing(List.of(), Map.of(), Order.FREE);

  /** How a flow stands to the one before it, by its workspace's {@code executionOrder}. */
  public enum Order {
    /** It may run on any device, at any time. */
    FREE,
    /** It runs after that one, on the same device. */
    FOLLOWS,
    /** The same, but only once that one has passed. */
    FOLLOWS_IF_PASSED
  }
}
