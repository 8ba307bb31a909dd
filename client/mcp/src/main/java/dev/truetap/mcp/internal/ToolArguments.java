package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Selector;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.text.Words;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checked arguments of one call. A null counts as absent. No refusal quotes typed text. */
record ToolArguments(Tool tool, JsonNode values, Secrets secrets) {
  /** An argument that the tool does not know is refused: it could be a misspelt {@code key}. */
  static ToolArguments check(Tool tool, JsonNode values, Secrets secrets) {
    List<String> names = tool.parameters().stream().map(Parameter::name).toList();
    for (Map.Entry<String, JsonNode> given : values.properties()) {
      if (!names.contains(given.getKey())) {
        throw Failure.badInput(
            tool.name()
                + " has no argument \""
                + Printable.of(given.getKey(), 40)
                + "\". It takes "
                + String.join(", ", names)
                + ".");
      }
    }
    ToolArguments arguments = new ToolArguments(tool, values, secrets);
    for (Parameter parameter : tool.parameters()) {
      Optional<JsonNode> value = arguments.value(parameter);
      if (value.isEmpty() && parameter.required()) {
        throw missing(parameter);
      }
      if (value.isPresent() && !parameter.type().admits(value.get())) {
        throw Failure.badInput(
            parameter.name() + " must be a JSON " + WireNames.camel(parameter.type()) + ".");
      }
    }
    arguments.text(Parameter.SELECTOR).ifPresent(Selector::parse);
    arguments.text(Parameter.POSTCONDITION).ifPresent(Selector::parse);
    arguments.millis(Parameter.TIMEOUT).ifPresent(given -> Checks.timeout("The timeout", given));
    if (!arguments.text(Parameter.SCREEN).orElse("none").matches("none|v\\p{XDigit}{6}")) {
      throw Failure.badInput("screen must be none, or the name of a view, such as v1a2b3c.");
    }
    return arguments;
  }

  boolean has(Parameter parameter) {
    return value(parameter).isPresent();
  }

  Optional<String> text(Parameter parameter) {
    return value(parameter).map(JsonNode::textValue);
  }

  String neededText(Parameter parameter) {
    return text(parameter).orElseThrow(() -> missing(parameter));
  }

  double neededNumber(Parameter parameter) {
    return value(parameter).orElseThrow(() -> missing(parameter)).doubleValue();
  }

  boolean flag(Parameter parameter) {
    return value(parameter).filter(JsonNode::booleanValue).isPresent();
  }

  Optional<Duration> millis(Parameter parameter) {
    return value(parameter).map(JsonNode::longValue).map(Duration::ofMillis);
  }

  <E extends Enum<E>> Optional<E> choice(Parameter parameter, Class<E> type) {
    return text(parameter).map(word -> Words.choice(type, parameter.name(), word));
  }

  <E extends Enum<E>> E neededChoice(Parameter parameter, Class<E> type) {
    return choice(parameter, type).orElseThrow(() -> missing(parameter));
  }

  /** Refuses the one argument beside the other, rather than ignore either. */
  void exclude(Parameter one, Parameter other) {
    if (has(one) && has(other)) {
      throw Failure.badInput("Give " + one.name() + " or " + other.name() + ", not both.");
    }
  }

  /** Refuses those of the tool's own arguments that the chosen action has no use for. */
  void allowOnly(Parameter choice, Parameter... used) {
    for (Parameter own : tool.own()) {
      if (has(own) && !own.equals(choice) && !List.of(used).contains(own)) {
        throw Failure.badInput(
            own.name() + " does not go with the " + choice.name() + " " + neededText(choice) + ".");
      }
    }
  }

  JsonNode needed(Parameter parameter) {
    return value(parameter).orElseThrow(() -> missing(parameter));
  }

  Path neededPath(Parameter parameter) {
    try {
      return Path.of(Checks.notEmpty("The path", neededText(parameter)));
    } catch (InvalidPathException e) {
      throw Failure.badInput(parameter.name() + " is no path: " + e.getReason() + ".");
    }
  }

  /** A whole number within limits. */
  Optional<Integer> count(Parameter parameter, int least, int most) {
    Optional<Long> given = value(parameter).map(JsonNode::longValue);
    if (given.isPresent() && (given.get() < least || given.get() > most)) {
      throw Failure.badInput(parameter.name() + " must be from " + least + " to " + most + ".");
    }
    return given.map(Long::intValue);
  }

  Optional<JsonNode> value(Parameter parameter) {
    return Optional.ofNullable(values.get(parameter.name())).filter(value -> !value.isNull());
  }

  private static Failure missing(Parameter parameter) {
    return Failure.badInput("The argument " + parameter.name() + " is missing.");
  }
}
