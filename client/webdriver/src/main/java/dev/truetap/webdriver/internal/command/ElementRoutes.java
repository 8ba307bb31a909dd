package dev.truetap.webdriver.internal.command;

import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.source.Attribute;
import dev.truetap.webdriver.internal.source.PageElement;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one element, and clicks it or types into it. */
public final class ElementRoutes {
  private static final String PATH = "/element/:element/";

  /** WebDriver's keys that an iOS keyboard has, as XCTest types them. */
  private static final Map<Character, String> KEYS =
      Map.of(
          '\uE000', "", '\uE003', "\b", '\uE004', "\t", '\uE006', "\n", '\uE007', "\n", '\uE00D',
          " ", '\uE017', "\b");

  private ElementRoutes() {}

  public static void addTo(CommandRoutes routes) {
    read(routes, "text", PageElement::text);
    read(routes, "name", PageElement::type);
    read(routes, "displayed", PageElement::visible);
    read(routes, "enabled", element -> element.node().enabled());
    read(routes, "selected", element -> element.node().selected());
    for (String alias : List.of("rect", "location", "location_in_view", "size")) {
      read(routes, alias, element -> ScreenCommands.rect(element.node().rect()));
    }
    routes.read("GET", PATH + "attribute/:name", ElementRoutes::attribute);
    routes.read("GET", PATH + "property/:name", ElementRoutes::attribute);
    routes.change("POST", PATH + "click", command -> touch(command, Gesture.tap()));
    routes.change("POST", PATH + "clear", ElementRoutes::clear);
    routes.change("POST", PATH + "value", ElementRoutes::sendKeys);
  }

  private static void read(
      CommandRoutes routes, String name, Function<PageElement, Object> reader) {
    routes.read("GET", PATH + name, command -> reader.apply(command.element(command.elementId())));
  }

  private static @Nullable Object attribute(DriverCommand command) {
    String name = command.request().parameter("name");
    if (name.matches("rect|wdRect|frame|wdFrame")) {
      return Json.text(ScreenCommands.rect(command.element(command.elementId()).node().rect()));
    }
    Attribute attribute =
        Attribute.named(name)
            .orElseThrow(
                () ->
                    ErrorName.UNSUPPORTED_OPERATION.refusal(
                        "The runner reports no attribute " + Printable.of(name, 80) + "."));
    return attribute.text(command.element(command.elementId()));
  }

  private static void touch(DriverCommand command, Gesture gesture) {
    command.interact(command.touch(command.elementId(), null, gesture));
  }

  /** WebdriverIO clears before it sets a value, and a wheel or a slider has nothing to clear. */
  private static void clear(DriverCommand command) {
    String type = command.session().elements().typeOf(command.elementId());
    if (!type.endsWith("PickerWheel") && !type.endsWith("Slider")) {
      touch(command, new Gesture.Text(Secret.of(""), true));
    }
  }

  /** As in WebDriverAgent, this also turns a wheel to a value and moves a slider. */
  private static void sendKeys(DriverCommand command) {
    Secret text = typed(command.body());
    String id = command.elementId();
    String type = command.session().elements().typeOf(id);
    if (type.endsWith("PickerWheel")) {
      command.interact(new ElementOperations.ChooseInRawWheel(command.chooser(id), text));
    } else if (type.endsWith("Slider")) {
      if (!text.reveal().matches("0?\\.[0-9]{1,18}|0|1(\\.0{1,18})?")) {
        throw Failure.badInput("A slider takes a number from 0 to 1.");
      }
      double position = Double.parseDouble(text.reveal());
      command.interact(new ElementOperations.SetSliderInRawTree(command.chooser(id), position));
    } else if (!text.reveal().isEmpty()) {
      touch(command, new Gesture.Text(text, false));
    }
  }

  /** The {@code text} of a body or, from an older client, its {@code value}. */
  static Secret typed(JsonFields body) {
    return typed(
        body.has("text") || !body.has("value")
            ? body.text("text")
            : String.join("", body.texts("value")));
  }

  static Secret typed(String keys) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < keys.length(); i++) {
      char key = keys.charAt(i);
      if (key >= '\uE000' && key <= '\uE05D' && !KEYS.containsKey(key)) {
        throw ErrorName.UNSUPPORTED_OPERATION.refusal(
            "Character "
                + (i + 1)
                + " is a special key. Only Enter, Return, Backspace, Delete, Tab and Space can be typed.");
      }
      text.append(KEYS.getOrDefault(key, String.valueOf(key)));
    }
    return Secret.of(text.toString());
  }
}
