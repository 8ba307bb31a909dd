package dev.truetap.internal.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Dispatched;
import dev.truetap.internal.io.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The rows of {@code dispatch-disclosure.json}. */
public final class Contract {
  private static final Map<String, Terms> ROWS = new LinkedHashMap<>();

  static {
    for (JsonNode row : ContractFiles.read("dispatch-disclosure.json").path("rows")) {
      Terms terms = Json.value(row, Terms.class);
      ROWS.put(terms.id(), terms);
    }
  }

  private Contract() {}

  /** What one row says. */
  public record Terms(
      String id,
      String producer,
      String trigger,
      Dispatched dispatched,
      String code,
      String reason,
      String hint) {}

  public static List<Terms> rows() {
    return List.copyOf(ROWS.values());
  }

  static Optional<Terms> find(Row row) {
    return Optional.ofNullable(ROWS.get(row.id()));
  }
}
