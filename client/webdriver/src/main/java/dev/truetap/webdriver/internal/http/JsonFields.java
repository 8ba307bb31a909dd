package dev.truetap.webdriver.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An object of a request's JSON. A refusal names the field and never quotes its value, which may be
 * text to type. As in Appium, a number or a flag may come in quotes.
 *
 * @param place where the object lies in the body, such as {@code actions[0].}
 */
public record JsonFields(JsonNode json, String place) {
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,18}(\\.[0-9]{1,18})?");

  /** Longer than anything is waited for, and short enough to count in nanoseconds. */
  private static final double LONGEST_MILLIS = Duration.ofDays(365).toMillis();

  public boolean has(String name) {
    return json.hasNonNull(name);
  }

  public String text(String name) {
    if (!json.path(name).isTextual()) {
      throw bad(name, "text");
    }
    return json.path(name).asText();
  }

  public Optional<String> optionalText(String name) {
    return has(name) ? Optional.of(text(name)) : Optional.empty();
  }

  public double number(String name) {
    JsonNode value = json.path(name);
    if (!(value.isNumber() || NUMBER.matcher(value.asText()).matches())
        || !Double.isFinite(value.asDouble())) {
      throw bad(name, "a number");
    }
    return value.asDouble();
  }

  public double number(String name, double absent) {
    return has(name) ? number(name) : absent;
  }

  public Duration millis(String name) {
    return duration(name, 1);
  }

  public Duration seconds(String name) {
    return duration(name, 1000);
  }

  private Duration duration(String name, double millisPerUnit) {
    if (number(name) < 0) {
      throw bad(name, "0 or more");
    }
    return Duration.ofMillis(Math.round(Math.min(LONGEST_MILLIS, number(name) * millisPerUnit)));
  }

  public boolean flag(String name, boolean absent) {
    if (!has(name)) {
      return absent;
    }
    String text = json.path(name).asText().toLowerCase(Locale.ROOT);
    if (!text.equals("true") && !text.equals("false")) {
      throw bad(name, "true or false");
    }
    return text.equals("true");
  }

  /** The constant with this name, in any letter case. */
  public <E extends Enum<E>> E choice(String name, Class<E> type) {
    return Stream.of(type.getEnumConstants())
        .filter(constant -> constant.name().equalsIgnoreCase(json.path(name).asText()))
        .findFirst()
        .orElseThrow(
            () ->
                bad(
                    name,
                    Stream.of(type.getEnumConstants())
                        .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(", ", "one of ", ""))));
  }

  /** An object inside this one, which is empty if it is absent. */
  public JsonFields object(String name) {
    if (has(name) && !json.path(name).isObject()) {
      throw bad(name, "an object");
    }
    return new JsonFields(json.path(name), place + name + ".");
  }

  /** A list of objects, which is empty if it is absent. */
  public List<JsonFields> objects(String name) {
    List<JsonFields> objects = new ArrayList<>();
    for (JsonNode item : list(name)) {
      String at = name + "[" + objects.size() + "]";
      if (!item.isObject()) {
        throw bad(at, "an object");
      }
      objects.add(new JsonFields(item, place + at + "."));
    }
    return objects;
  }

  /** A list of texts or numbers, which is empty if it is absent. */
  public List<String> texts(String name) {
    List<String> texts = new ArrayList<>();
    for (JsonNode item : list(name)) {
      if (!item.isValueNode() || item.isNull()) {
        throw bad(name + "[" + texts.size() + "]", "text");
      }
      texts.add(item.asText());
    }
    return texts;
  }

  public List<String> names() {
    List<String> names = new ArrayList<>();
    json.fieldNames().forEachRemaining(names::add);
    return names;
  }

  private JsonNode list(String name) {
    if (has(name) && !json.path(name).isArray()) {
      throw bad(name, "a list");
    }
    return json.path(name);
  }

  public Failure bad(String name, String wanted) {
    return Failure.badInput(Printable.of(place + name, 200) + " must be " + wanted + ".");
  }
}
