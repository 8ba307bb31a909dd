package dev.truetap.contracts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private static JsonNode read(String name) throws IOException {
    try (InputStream in = SchemaTest.class.getResourceAsStream(name + ".json")) {
      return JSON.readTree(in);
    }
  }

  private static Schema schema(String name) throws IOException {
    return SCHEMAS.getSchema(read(name + ".schema"));
  }

  @ParameterizedTest
  @CsvSource({"dispatch-disclosure, id", "command-traits, name"})
  void eachTableFitsItsSchemaAndRepeatsNoKey(String name, String key) throws IOException {
    assertThat(schema(name).validate(read(name))).isEmpty();
    assertThat(read(name).findValuesAsText(key)).isNotEmpty().doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"dispatch-disclosure", "command-traits"})
  void eachSchemaIsItselfValid(String name) throws IOException {
    Schema meta =
        SCHEMAS.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_2020_12.getDialectId()));
    assertThat(meta.validate(read(name + ".schema"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          client.closed               | dispatched | "maybe"
          client.closed               | code       | "lower_case"
          client.closed               | hint       |
          client.closed               | extra      | 1
          client.bad-input            | dispatched | "unknown"
          ios-runner.log.completed    | hint       | "It worked."
          ios-runner.status.started   | hint       | "Take a snapshot."
          ios-runner.status.started   | hint       | "Take a snapshot: it may still land, and is safe to repeat."
          """)
  void theSchemaRefusesARowThatIsMalformedOrMisleads(String id, String field, String value)
      throws IOException {
    JsonNode contract = read("dispatch-disclosure");
    change(contract.get("rows"), "id", id, field, value);
    assertThat(schema("dispatch-disclosure").validate(contract)).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tap      | mutating       |
          tap      | mutating       | "false"
          tap      | via            | "adb"
          snapshot | readOnlyAction | "get"
          """)
  void theSchemaRefusesMalformedTraits(String name, String field, String value) throws IOException {
    JsonNode traits = read("command-traits");
    change(traits.get("commands"), "name", name, field, value);
    assertThat(schema("command-traits").validate(traits)).isNotEmpty();
  }

  @Test
  void onlyTheRunnersReadsMayBeSentAgain() throws IOException {
    assertThat(read("command-traits").get("commands"))
        .filteredOn(command -> command.get("via").asText().equals("runner"))
        .filteredOn(command -> !command.get("mutating").asBoolean())
        .extracting(command -> command.get("name").asText())
        .containsExactlyInAnyOrder(
            "snapshot",
            "querySelector",
            "findText",
            "readText",
            "screenshot",
            "gestureViewport",
            "appState",
            "status",
            "uptime");
  }

  private static void change(JsonNode table, String key, String wanted, String field, String value)
      throws IOException {
    for (JsonNode row : table) {
      if (row.get(key).asText().equals(wanted)) {
        if (value == null) {
          ((ObjectNode) row).remove(field);
        } else {
          ((ObjectNode) row).set(field, JSON.readTree(value));
        }
      }
    }
  }
}
