package dev.truetap.internal.io;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns plain records into JSON trees and back, exactly as {@link Json#mapper} would. Making that
 * mapper takes a command line longer than two whole starts of Java.
 *
 * <p>Plain are strings, booleans, ints, longs, doubles, enums, lists, maps with string keys, and
 * records of those. For any other value, and for a tree that does not fit its type exactly, there
 * is no answer, and the caller asks the mapper. So coercions and errors are the mapper's alone.
 */
final class PlainRecords {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** The components of each plain record. */
  private static final ClassValue<Optional<List<RecordComponent>>> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected Optional<List<RecordComponent>> computeValue(Class<?> type) {
          if (!type.isRecord() || customised(type)) {
            return Optional.empty();
          }
          List<RecordComponent> components = List.of(type.getRecordComponents());
          for (RecordComponent component : components) {
            if (!component.getAccessor().trySetAccessible()) {
              return Optional.empty();
            }
          }
          return Optional.of(components);
        }
      };

  private PlainRecords() {}

  private static final class NotPlainException extends ReflectiveOperationException {
    private static final long serialVersionUID = 1;
  }

  static Optional<JsonNode> toTree(@Nullable Object value) {
    try {
      return Optional.of(write(value));
    } catch (ReflectiveOperationException leftToTheMapper) {
      return Optional.empty();
    }
  }

  static <T> Optional<T> fromTree(JsonNode tree, Class<T> type) {
    try {
      return Optional.ofNullable(type.cast(read(tree, type)));
    } catch (ReflectiveOperationException leftToTheMapper) {
      return Optional.empty();
    }
  }

  private static JsonNode write(@Nullable Object value) throws ReflectiveOperationException {
    if (value == null) {
      return NODES.nullNode();
    } else if (value instanceof JsonNode tree) {
      return tree;
    } else if (value instanceof String text) {
      return NODES.textNode(text);
    } else if (value instanceof Boolean flag) {
      return NODES.booleanNode(flag);
    } else if (value instanceof Integer || value instanceof Long) {
      return NODES.numberNode(((Number) value).longValue());
    } else if (value instanceof Double number) {
      return NODES.numberNode(number.doubleValue());
    } else if (value instanceof Enum<?> constant) {
      return NODES.textNode(name(constant));
    } else if (value instanceof Collection<?> elements) {
      ArrayNode array = NODES.arrayNode();
      for (Object element : elements) {
        array.add(write(element));
      }
      return array;
    }
    return value instanceof Map<?, ?> map ? writeMap(map) : writeRecord(value);
  }

  private static JsonNode writeMap(Map<?, ?> map) throws ReflectiveOperationException {
    ObjectNode object = NODES.objectNode();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (!(entry.getKey() instanceof String key)) {
        throw new NotPlainException();
      }
      object.set(key, write(entry.getValue()));
    }
    return object;
  }

  private static JsonNode writeRecord(Object value) throws ReflectiveOperationException {
    ObjectNode object = NODES.objectNode();
    for (RecordComponent component : components(value.getClass())) {
      Object field = component.getAccessor().invoke(value);
      if (!omitted(component, field)) {
        object.set(component.getName(), write(field));
      }
    }
    return object;
  }

  private static boolean omitted(RecordComponent component, @Nullable Object field)
      throws NotPlainException {
    JsonInclude rule = component.getAccessor().getAnnotation(JsonInclude.class);
    if (rule == null) {
      return field == null;
    }
    JsonInclude.Include when = rule.value();
    if (when == JsonInclude.Include.NON_NULL && rule.content() == JsonInclude.Include.ALWAYS) {
      return field == null;
    } else if (when == JsonInclude.Include.NON_EMPTY && field instanceof List<?> list) {
      return list.isEmpty();
    } else if (when == JsonInclude.Include.NON_DEFAULT && component.getType() == boolean.class) {
      return Boolean.FALSE.equals(field);
    }
    throw new NotPlainException();
  }

  private static @Nullable Object read(JsonNode node, Type type)
      throws ReflectiveOperationException {
    if (node.isMissingNode() && type == boolean.class) {
      return false;
    } else if (node.isMissingNode() || node.isNull()) {
      if (type instanceof Class<?> raw
          && (raw.isPrimitive() || JsonNode.class.isAssignableFrom(raw))) {
        throw new NotPlainException();
      }
      return null;
    } else if (type == String.class && node.isTextual()) {
      return node.textValue();
    } else if ((type == boolean.class || type == Boolean.class) && node.isBoolean()) {
      return node.booleanValue();
    } else if ((type == int.class || type == Integer.class) && node.isInt()) {
      return node.intValue();
    } else if ((type == long.class || type == Long.class) && (node.isInt() || node.isLong())) {
      return node.longValue();
    } else if ((type == double.class || type == Double.class) && node.isNumber()) {
      return node.doubleValue();
    } else if (type instanceof ParameterizedType generic) {
      return readContainer(node, generic.getRawType(), generic.getActualTypeArguments());
    } else if (type instanceof Class<?> raw && node.isObject()) {
      return readRecord(node, raw);
    } else if (type instanceof Class<?> raw && raw.isEnum()) {
      for (Object constant : raw.getEnumConstants()) {
        if (name((Enum<?>) constant).equals(node.textValue())) {
          return constant;
        }
      }
    }
    throw new NotPlainException();
  }

  private static Object readContainer(JsonNode node, Type raw, Type[] arguments)
      throws ReflectiveOperationException {
    if (raw == List.class && node.isArray()) {
      List<@Nullable Object> list = new ArrayList<>();
      for (JsonNode element : node) {
        list.add(read(element, arguments[0]));
      }
      return list;
    }
    if (raw == Map.class && arguments[0] == String.class && node.isObject()) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        map.put(field.getKey(), read(field.getValue(), arguments[1]));
      }
      return map;
    }
    throw new NotPlainException();
  }

  private static Object readRecord(JsonNode node, Class<?> type)
      throws ReflectiveOperationException {
    List<RecordComponent> components = components(type);
    Class<?>[] types = new Class<?>[components.size()];
    @Nullable Object[] values = new Object[components.size()];
    for (int i = 0; i < values.length; i++) {
      RecordComponent component = components.get(i);
      types[i] = component.getType();
      values[i] = read(node.path(component.getName()), component.getGenericType());
    }
    Constructor<?> canonical = type.getDeclaredConstructor(types);
    canonical.setAccessible(true);
    return canonical.newInstance(values);
  }

  private static List<RecordComponent> components(Class<?> type) throws NotPlainException {
    Optional<List<RecordComponent>> components = COMPONENTS.get(type);
    if (components.isEmpty()) {
      throw new NotPlainException();
    }
    return components.get();
  }

  private static String name(Enum<?> constant) throws ReflectiveOperationException {
    Class<?> type = constant.getDeclaringClass();
    Annotation[] annotations = type.getField(constant.name()).getAnnotations();
    if (!annotated(type)) {
      if (annotations.length == 0) {
        return constant.name();
      } else if (annotations.length == 1 && annotations[0] instanceof JsonProperty property) {
        return property.value();
      }
    }
    throw new NotPlainException();
  }

  /** Whether the mapper might see more in the record than its components. */
  private static boolean customised(Class<?> type) {
    for (Method method : type.getMethods()) {
      String name = method.getName();
      if (method.getParameterCount() == 0
          && !Modifier.isStatic(method.getModifiers())
          && method.getDeclaringClass() != Object.class
          && (name.startsWith("get") || name.startsWith("is"))) {
        return true;
      }
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getAnnotations().length > 0) {
        return true;
      }
    }
    return annotated(type);
  }

  /** Whether the type, its interfaces or their methods have annotations that are not read here. */
  private static boolean annotated(Class<?> type) {
    for (Method method : type.getDeclaredMethods()) {
      for (Annotation annotation : method.getAnnotations()) {
        if (!(type.isRecord() && annotation instanceof JsonInclude)) {
          return true;
        }
      }
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (annotated(implemented)) {
        return true;
      }
    }
    return type.getAnnotations().length > 0;
  }
}
