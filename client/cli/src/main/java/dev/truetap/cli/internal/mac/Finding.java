package dev.truetap.cli.internal.mac;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.text.WireNames;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What one runner did for one probe, in words that do not depend on the device or the moment.
 *
 * @param fields the names and JSON types in the reply's data, such as {@code found:boolean}
 * @param error why the probe could not be carried out, if it could not
 */
record Finding(String saw, List<String> fields, @Nullable String error) {
  static Finding of(String saw) {
    return new Finding(saw, List.of(), null);
  }

  static Finding of(String saw, JsonNode data) {
    Set<String> fields = new TreeSet<>();
    data.properties()
        .forEach(
            field ->
                fields.add(field.getKey() + ":" + WireNames.camel(field.getValue().getNodeType())));
    return new Finding(saw, List.copyOf(fields), null);
  }

  static Finding of(Failure failure) {
    return new Finding("failed with " + failure.code(), List.of(), failure.what());
  }

  /** The fields that this one has and the other lacks. */
  List<String> fieldsNotIn(Finding other) {
    return fields.stream().filter(field -> !other.fields.contains(field)).toList();
  }
}
