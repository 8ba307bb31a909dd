package dev.truetap.internal.operation;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.SeenElement;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Every operation: the records in the classes of {@link #GROUPS}, by name and as JSON. */
public final class Catalogue {
  private static final List<Class<?>> GROUPS =
      List.of(
          ReadOperations.class,
          InputOperations.class,
          ElementOperations.class,
          AppOperations.class,
          SimulatorOperations.class,
          DiagnosticOperations.class,
          PowerOperations.class);

  private Catalogue() {}

  public static List<Class<?>> all() {
    return GROUPS.stream()
        .flatMap(group -> Stream.of(group.getDeclaredClasses()))
        .filter(Operation.class::isAssignableFrom)
        .toList();
  }

  static boolean has(Operation<?> operation) {
    Class<?> group = operation.getClass().getDeclaringClass();
    return group != null && GROUPS.contains(group);
  }

  /** {@code tapElement} for the record {@code TapElement}. */
  public static String name(Class<?> operation) {
    String name = operation.getSimpleName();
    return name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1);
  }

  /** The name and the arguments that are set, in one printable line without secrets. */
  static String summary(Operation<?> operation) {
    StringBuilder line = new StringBuilder(name(operation.getClass()));
    if (operation instanceof Record) {
      for (RecordComponent argument : operation.getClass().getRecordComponents()) {
        Object value = Failure.guard(() -> argument.getAccessor().invoke(operation));
        if (value != null) {
          line.append(' ')
              .append(argument.getName().equals("selector") ? "" : argument.getName() + "=")
              .append(value);
        }
      }
    }
    return Printable.of(line.toString(), 500);
  }

  /** The arguments, with secrets in the clear: send them to an executor, and never store them. */
  public static JsonNode arguments(Operation<?> operation) {
    return mapper().valueToTree(operation);
  }

  /** The operation with this name and these arguments. */
  public static Operation<?> parse(String name, JsonNode arguments) {
    Class<?> type =
        all().stream()
            .filter(known -> name(known).equals(name))
            .findFirst()
            .orElseThrow(
                () -> Failure.badInput("There is no operation " + Printable.of(name, 80) + "."));
    try {
      return (Operation<?>) mapper().convertValue(arguments, type);
    } catch (IllegalArgumentException e) {
      // The mapper's message quotes the arguments, which can be secret.
      throw Failure.badInput("The arguments do not fit the operation " + name + ".");
    }
  }

  /** Reads and writes the types of arguments and results. */
  public static ObjectMapper mapper() {
    return Lazy.MAPPER;
  }

  private static final class Lazy {
    static final ObjectMapper MAPPER =
        Json.mapper()
            .copy()
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .addMixIn(Secret.class, SecretAsText.class)
            .registerModule(
                new SimpleModule()
                    .addSerializer(Duration.class, ToStringSerializer.instance)
                    .addDeserializer(Duration.class, new DurationReader())
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addDeserializer(Instant.class, new InstantReader())
                    .addAbstractTypeMapping(Aiming.Chooser.class, SeenElement.class));
  }

  private interface SecretAsText {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Secret of(String text) {
      return Secret.of(text);
    }

    @JsonValue
    String reveal();
  }

  private static final class InstantReader extends JsonDeserializer<Instant> {
    @Override
    public Instant deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return Instant.parse(in.getText());
    }
  }

  private static final class DurationReader extends JsonDeserializer<Duration> {
    @Override
    public Duration deserialize(JsonParser in, DeserializationContext context) throws IOException {
      return Duration.parse(in.getText());
    }
  }
}
