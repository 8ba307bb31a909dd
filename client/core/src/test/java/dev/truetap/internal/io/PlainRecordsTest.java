package dev.truetap.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Dispatched;
import dev.truetap.internal.dispatch.Intent;
import dev.truetap.internal.ledger.Entry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The mapper is the judge: keys that it fingerprinted, and files that it wrote, must still fit. */
class PlainRecordsTest {
  private enum Side {
    LEFT
  }

  private record Mixed(
      double z, @Nullable Integer a, Side side, Map<String, List<Long>> m, boolean flag) {}

  private record Counted(int count, List<String> names) {}

  record Renamed(@JsonProperty("b") int a) {}

  record Hidden(int a, @JsonIgnore String secret) {}

  record WithGetter(int a) {
    public boolean isEmpty() {
      return a == 0;
    }
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  interface Tagged {}

  record Kind(int a) implements Tagged {}

  static Stream<Object> plain() {
    Stream<Object> entries =
        Arrays.stream(Entry.State.values())
            .flatMap(state -> Stream.of(entry(state, true), entry(state, false)));
    return Stream.concat(
        entries,
        Stream.of(
            new Mixed(1, null, Side.LEFT, Map.of("k", Arrays.asList(1L, null, 1L << 40)), true),
            new Mixed(1e21 / 3, -7, Side.LEFT, Map.of(), false)));
  }

  private static Entry entry(Entry.State state, boolean full) {
    return new Entry(
        1,
        "k\u00e9\"\n\ud800",
        "tap",
        full ? new Entry.Fingerprint("h", "s") : null,
        state,
        2,
        new Intent("tap", "id", 1, true, false, null, "log", 1L << 41, false, full, "w"),
        full ? "{}" : null,
        null,
        5,
        full ? List.of("late") : List.of());
  }

  @ParameterizedTest
  @MethodSource("plain")
  void aPlainRecordHasTheMappersBytesAndIsReadBack(Object value) throws IOException {
    byte[] expected = Json.mapper().writeValueAsBytes(value);

    assertThat(Json.bytes(PlainRecords.toTree(value).orElseThrow())).isEqualTo(expected);
    assertThat(PlainRecords.fromTree(Json.tree(expected), value.getClass()).orElseThrow())
        .isEqualTo(value);
  }

  static Stream<Object> others() {
    return Stream.of(
        new Renamed(1),
        new Hidden(1, "s"),
        new WithGetter(1),
        new Kind(1),
        Dispatched.NO,
        Map.of(1, 2),
        List.of("a", Path.of("/b")),
        1.1f);
  }

  @ParameterizedTest
  @MethodSource("others")
  void anyOtherValueIsLeftToTheMapper(Object value) throws IOException {
    assertThat(PlainRecords.toTree(value)).isEmpty();
    assertThat(Json.bytes(value)).isEqualTo(Json.mapper().writeValueAsBytes(value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "[]",
        "{\"count\":\"1\"}",
        "{\"count\":1.5}",
        "{\"count\":4294967296}",
        "{\"count\":1,\"names\":{}}",
        "{\"count\":1,\"names\":[2]}"
      })
  void aTreeThatDoesNotFitExactlyIsLeftToTheMapper(String json) throws IOException {
    JsonNode tree = Json.tree(json.getBytes(UTF_8));

    assertThat(PlainRecords.fromTree(tree, Counted.class)).isEmpty();
  }
}
