package dev.truetap.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;

/**
 * All our JSON: reading ignores unknown fields and refuses absurd input, and writing omits nulls.
 */
public final class Json {
  /** The largest document that is read. */
  public static final int MAX_BYTES = 64 * 1024 * 1024;

  private static final int MAX_DEPTH = 100;

  private static final JsonFactory STREAMS =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(MAX_BYTES)
                  .build())
          .build();

  /** Made on first use. Trees and plain records do without it. */
  private static final class Lazy {
    static final ObjectMapper MAPPER =
        JsonMapper.builder(STREAMS.copy())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultPropertyInclusion(
                JsonInclude.Value.construct(
                    JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();
  }

  private Json() {}

  public static ObjectMapper mapper() {
    return Lazy.MAPPER;
  }

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static JsonParser parser(byte[] json) throws IOException {
    return STREAMS.createParser(json);
  }

  /** The value as UTF-8. Lone surrogates survive, as escapes. */
  public static byte[] bytes(Object value) {
    try {
      JsonNode tree = PlainRecords.toTree(value).orElse(null);
      if (tree == null) {
        return mapper().writeValueAsBytes(value);
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
      try (JsonGenerator out = STREAMS.createGenerator(bytes)) {
        Trees.write(tree, out);
      }
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The value as one line of text that any UTF-8 stream can carry. */
  public static String text(Object value) {
    return new String(bytes(value), UTF_8);
  }

  /** JSON text as bytes. Plain UTF-8 encoding would turn a lone surrogate into a question mark. */
  public static byte[] encode(String json) {
    StringBuilder escaped = new StringBuilder(json.length());
    json.codePoints()
        .forEach(
            point -> {
              if (Character.getType(point) == Character.SURROGATE) {
                escaped.append("\\u").append(Integer.toHexString(point));
              } else {
                escaped.appendCodePoint(point);
              }
            });
    return escaped.toString().getBytes(UTF_8);
  }

  /** Reads exactly one JSON value, or the missing node if there is none. */
  public static JsonNode tree(byte[] json) throws IOException {
    try (JsonParser in = parser(json)) {
      JsonNode tree = in.nextToken() == null ? MissingNode.getInstance() : tree(in);
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "Text follows the value");
      }
      return tree;
    }
  }

  /** Reads the value whose first token is the current one. */
  public static JsonNode tree(JsonParser in) throws IOException {
    return Trees.read(in);
  }

  /**
   * The tree as a value of that type.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  public static <T> T value(JsonNode tree, Class<T> type) {
    T plain = PlainRecords.fromTree(tree, type).orElse(null);
    return plain != null ? plain : mapper().convertValue(tree, type);
  }

  /**
   * Reads a stored record whose {@code version} field must be the given one.
   *
   * @throws IOException with a message that ends a sentence about the file and quotes none of it
   */
  public static <T> T versioned(byte[] json, int version, Class<T> type) throws IOException {
    return versioned(json, version, tree -> value(tree, type));
  }

  /** The same for a format whose later versions only add to it: any up to {@code newest}. */
  public static <T> T versionedUpTo(byte[] json, int newest, Class<T> type) throws IOException {
    return versioned(json, 1, newest, tree -> value(tree, type));
  }

  /**
   * Reads a record of exactly this version, by a function that throws {@link
   * IllegalArgumentException} for a damaged tree.
   */
  public static <T> T versioned(byte[] json, int version, Function<JsonNode, T> decode)
      throws IOException {
    return versioned(json, version, version, decode);
  }

  /** The same, for a function that reads every version from the oldest to the current one. */
  public static <T> T versioned(byte[] json, int oldest, int version, Function<JsonNode, T> decode)
      throws IOException {
    try {
      JsonNode tree = tree(json);
      int found = tree.path("version").asInt(0);
      if (found > version) {
        throw new IOException("it has format version " + found + ", which needs a newer Truetap");
      }
      if (found < oldest) {
        throw new IOException("it has no format version");
      }
      return decode.apply(tree);
    } catch (JsonProcessingException | IllegalArgumentException e) {
      // The parser's message quotes the file, which can hold a token.
      throw new IOException("it is damaged");
    }
  }
}
