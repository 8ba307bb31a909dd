package dev.truetap.internal.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Secret;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.SeenElement;
import dev.truetap.internal.io.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogueTest {
  private static final String PASSWORD = "hunter2";

  static List<Class<?>> operations() {
    return Catalogue.all();
  }

  @ParameterizedTest
  @MethodSource("operations")
  void anOperationSurvivesJsonAndItsSummaryHoldsNoSecret(Class<?> type) throws Exception {
    Operation<?> operation = (Operation<?>) sample(type);
    JsonNode arguments = Catalogue.arguments(operation);

    Operation<?> read = Catalogue.parse(Catalogue.name(type), Json.tree(Json.bytes(arguments)));

    assertThat(read).usingRecursiveComparison().isEqualTo(operation);
    assertThat(Catalogue.summary(read)).startsWith(Catalogue.name(type)).doesNotContain(PASSWORD);
  }

  @Test
  void noTwoOperationsShareAName() {
    assertThat(Catalogue.all().stream().map(Catalogue::name)).doesNotHaveDuplicates();
  }

  @Test
  void badArgumentsAreRefusedWithoutBeingQuoted() {
    assertThatThrownBy(() -> Catalogue.parse("tap", Json.object().put("x", PASSWORD)))
        .hasMessageContaining("do not fit the operation tap")
        .hasMessageNotContaining(PASSWORD);
    assertThatThrownBy(() -> Catalogue.parse("exec", Json.object()))
        .hasMessageContaining("no operation exec");
  }

  /** A value of any type that arguments are made of. */
  private static Object sample(Type generic) throws ReflectiveOperationException {
    if (generic instanceof ParameterizedType many) {
      Object first = sample(many.getActualTypeArguments()[0]);
      return many.getRawType() == Map.class
          ? Map.of(first, sample(many.getActualTypeArguments()[1]))
          : List.of(first);
    }
    Class<?> type = generic == Aiming.Chooser.class ? SeenElement.class : (Class<?>) generic;
    if (type.isEnum()) {
      return type.getEnumConstants()[0];
    }
    if (type.isSealed()) {
      return sample(type.getPermittedSubclasses()[0]);
    }
    if (!type.isRecord()) {
      return switch (type.getSimpleName()) {
        case "String" -> "text";
        case "Secret" -> Secret.of(PASSWORD);
        case "Duration" -> Duration.ofMillis(1500);
        case "Instant" -> Instant.ofEpochMilli(1500);
        case "Path" -> Path.of("/apps/Shop.app");
        case "double", "Double" -> 2.5;
        case "int", "Integer" -> 3;
        case "long", "Long" -> 4L;
        case "boolean", "Boolean" -> true;
        default -> throw new AssertionError("No sample of " + type);
      };
    }
    RecordComponent[] components = type.getRecordComponents();
    Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = sample(components[i].getGenericType());
    }
    return type.getConstructor(
            Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
        .newInstance(values);
  }
}
