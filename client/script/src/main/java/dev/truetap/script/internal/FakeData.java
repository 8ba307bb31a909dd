package dev.truetap.script.internal;

import dev.truetap.flow.internal.expr.ScriptEngine;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.datafaker.Faker;
import net.datafaker.providers.base.AbstractProvider;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/**
 * Datafaker, which is loaded by its first use. Scripts get only text, numbers and lists from it,
 * and never an object, since some of its methods read files.
 */
final class FakeData {
  /** The methods of {@code faker} itself that give text. All its others must give a provider. */
  private static final Set<String> TEXT_METHODS =
      Set.of("expression", "numerify", "letterify", "bothify", "regexify", "examplify");

  private static final Pattern DIRECTIVE = Pattern.compile("#\\{\\s*+(\\w*+)");

  private @Nullable Faker faker;

  private Faker faker() {
    if (faker == null) {
      faker = new Faker();
    }
    return faker;
  }

  /** What Maestro types for an {@code inputRandom…} command. */
  String random(ScriptEngine.RandomKind kind, int length) {
    return switch (kind) {
      case TEXT -> faker().text().text(length);
      case NUMBER -> String.valueOf(faker().number().randomNumber(length));
      case EMAIL -> faker().internet().emailAddress();
      case PERSON_NAME -> faker().name().firstName() + " " + faker().name().lastName();
      case CITY_NAME -> faker().address().cityName();
      case COUNTRY_NAME -> faker().address().country();
      case COLOR_NAME -> faker().color().name();
    };
  }

  /**
   * Calls a method of {@code faker}. A provider comes back as another function like this one.
   *
   * @param call the method's name, then its arguments
   */
  @Nullable Object call(Value... call) {
    return call(faker(), call);
  }

  private static @Nullable Object call(Object target, Value... call) {
    String name = call[0].asString();
    List<Value> given = List.of(call).subList(1, call.length);
    if (name.equals("expression")) {
      given.stream().filter(Value::isString).map(Value::asString).forEach(FakeData::requireOffered);
    }
    for (Method method : offered(target.getClass(), name)) {
      Optional<List<Object>> arguments = arguments(method, given);
      if (arguments.isPresent()) {
        return forScript(invoke(method, target, arguments.get()));
      }
    }
    throw new IllegalArgumentException("there is no method " + name + " for these arguments");
  }

  /** An expression names methods too. */
  private static void requireOffered(String expression) {
    Matcher directive = DIRECTIVE.matcher(expression);
    while (directive.find()) {
      String word = directive.group(1);
      if (Stream.of(Faker.class.getMethods())
          .noneMatch(m -> m.getName().equalsIgnoreCase(word.replace("_", "")) && isOffered(m))) {
        throw new IllegalArgumentException("there is no provider " + word);
      }
    }
  }

  /** In a fixed order, in which {@code int} comes before {@code long} and {@code double}. */
  private static List<Method> offered(Class<?> type, String name) {
    return Stream.of(type.getMethods())
        .filter(method -> method.getName().equals(name) && isOffered(method))
        .sorted(
            Comparator.comparing(Method::isVarArgs)
                .thenComparing(method -> List.of(method.getParameterTypes()).contains(double.class))
                .thenComparing(method -> Arrays.toString(method.getParameterTypes())))
        .toList();
  }

  private static boolean isOffered(Method method) {
    Class<?> owner = method.getDeclaringClass();
    if (Modifier.isStatic(method.getModifiers()) || owner == AbstractProvider.class) {
      return false;
    }
    return AbstractProvider.class.isAssignableFrom(owner)
        || TEXT_METHODS.contains(method.getName())
        || (AbstractProvider.class.isAssignableFrom(method.getReturnType())
            && method.getParameterCount() == 0);
  }

  private static Optional<List<Object>> arguments(Method method, List<Value> given) {
    Class<?>[] types = method.getParameterTypes();
    int single = method.isVarArgs() ? types.length - 1 : types.length;
    if (method.isVarArgs() ? given.size() < single : given.size() != single) {
      return Optional.empty();
    }
    List<Object> arguments = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Object value = convert(given.get(i), i < single ? types[i] : types[single].componentType());
      if (value == null) {
        return Optional.empty();
      }
      arguments.add(value);
    }
    if (method.isVarArgs()) {
      Object rest = Array.newInstance(types[single].componentType(), given.size() - single);
      for (int i = 0; arguments.size() > single; i++) {
        Array.set(rest, i, arguments.remove(single));
      }
      arguments.add(rest);
    }
    return Optional.of(arguments);
  }

  /** Null if the value is not of that type. */
  private static @Nullable Object convert(Value value, Class<?> type) {
    if (value.isString() && type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .filter(constant -> constant.toString().equals(value.asString()))
          .findFirst()
          .orElse(null);
    }
    if (!(value.isString() || value.isNumber() || value.isBoolean())) {
      return null;
    }
    try {
      return type.isPrimitive() || type == Object.class || type.isInstance(value.as(Object.class))
          ? value.as(type)
          : null;
    } catch (ClassCastException e) {
      return null;
    }
  }

  private static @Nullable Object invoke(Method method, Object target, List<Object> arguments) {
    try {
      return method.invoke(target, arguments.toArray());
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException(String.valueOf(e.getCause()), e);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(method.getName() + " cannot be called", e);
    }
  }

  private static @Nullable Object forScript(@Nullable Object result) {
    if (result instanceof AbstractProvider<?>) {
      return (ProxyExecutable) call -> call(result, call);
    }
    if (result instanceof Collection<?> items) {
      return ProxyArray.fromArray(items.stream().map(FakeData::forScript).toArray());
    }
    if (result instanceof Number number) {
      // JavaScript would round a longer whole number.
      return result instanceof Long && Math.abs(number.doubleValue()) >= 1L << 53
          ? result.toString()
          : (Object) number.doubleValue();
    }
    return result == null || result instanceof Boolean ? result : result.toString();
  }
}
