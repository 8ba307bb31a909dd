package dev.truetap.webdriver.internal.session;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.time.Durations;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.JsonFields;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a client asks of a new session. Those that Truetap does not know, such as WebDriverAgent's
 * ports, are ignored.
 *
 * @param given the capabilities under the names that the client used
 * @param fields the same without Appium's prefix, and with those of {@code appium:options}
 */
public record Capabilities(ObjectNode given, JsonFields fields) {
  private static final String PREFIX = "appium:";

  /** What a suite would count on, and must not lose without a word. */
  private static final Map<String, String> UNSUPPORTED =
      Map.of(
          "browserName", "Truetap drives native apps, and no browser",
          "autoWebview", "the runner has no web context",
          "otherApps", "install them with mobile: installApp",
          "permissions", "set them with mobile: setPermission");

  /** The first alternative of a request for a new session that asks for iOS and XCUITest. */
  static Capabilities of(JsonFields body) {
    JsonFields capabilities = body.object("capabilities");
    JsonFields always = capabilities.object("alwaysMatch");
    if (!body.has("capabilities")) {
      throw Failure.badInput("A new session needs capabilities in the form of W3C WebDriver.");
    }
    List<JsonFields> alternatives = capabilities.objects("firstMatch");
    for (JsonFields first :
        alternatives.isEmpty() ? List.of(new JsonFields(Json.object(), "")) : alternatives) {
      ObjectNode given = Json.object();
      for (JsonFields part : List.of(always, first)) {
        part.json().properties().forEach(entry -> given.set(entry.getKey(), entry.getValue()));
      }
      Capabilities merged = new Capabilities(given, new JsonFields(plain(given), PREFIX));
      if (merged.is("platformName", "iOS") && merged.is("automationName", "XCUITest")) {
        merged.refuseUnsupported();
        return merged;
      }
    }
    throw ErrorName.SESSION_NOT_CREATED.refusal(
        "Truetap serves only the platformName iOS, with the automationName XCUITest.");
  }

  private static ObjectNode plain(ObjectNode given) {
    ObjectNode plain = Json.object();
    for (JsonNode source : List.of(given, given.path(PREFIX + "options"))) {
      source
          .properties()
          .forEach(
              entry -> plain.set(entry.getKey().replaceFirst("^" + PREFIX, ""), entry.getValue()));
    }
    return plain;
  }

  private boolean is(String name, String value) {
    return fields.optionalText(name).map(value::equalsIgnoreCase).orElse(true);
  }

  private void refuseUnsupported() {
    UNSUPPORTED.forEach(
        (name, reason) -> {
          JsonNode value = fields.json().path(name);
          if (value.size() > 0 || !List.of("", "false", "null").contains(value.asText())) {
            throw ErrorName.UNSUPPORTED_OPERATION.refusal(
                "The capability " + name + " is not supported: " + reason + ".");
          }
        });
  }

  /** True to accept every alert, false to dismiss it, and empty to leave it to the suite. */
  Optional<Boolean> answerToAlerts() {
    boolean accept = fields.flag("autoAcceptAlerts", false);
    boolean dismiss = fields.flag("autoDismissAlerts", false);
    if (accept && dismiss) {
      throw Failure.badInput("Set only one of autoAcceptAlerts and autoDismissAlerts.");
    }
    return accept || dismiss ? Optional.of(accept) : Optional.empty();
  }

  /** How long the session may be idle. Zero in the capability stands for the longest. */
  Duration idleLimit(Duration usual, Duration longest) {
    Duration asked = fields.has("newCommandTimeout") ? fields.seconds("newCommandTimeout") : usual;
    return asked.isZero() ? longest : Durations.min(asked, longest);
  }
}
