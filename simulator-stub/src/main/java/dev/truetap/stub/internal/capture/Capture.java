package dev.truetap.stub.internal.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppReader;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import java.util.Optional;
import java.util.regex.Pattern;

/** A screen that was captured on a real simulator, in any of the formats that the stub reads. */
public final class Capture {
  private static final String DEFAULT_BUNDLE_ID = "dev.truetap.capture";
  private static final int MIN_SIDE = 100;
  private static final int MAX_SIDE = 2000;

  /** The first printable ASCII character tells XML from JSON, whatever the encoding. */
  private static final Pattern XML = Pattern.compile("[^!-~]*+<");

  private final CapturedElement application;
  private final String bundleId;

  /** The bundle id is empty if the capture does not name one. */
  Capture(CapturedElement application, String bundleId, String place) {
    if (!application.type().equals("Application")) {
      throw new BadInputException(
          place
              + ": the outermost element is of type "
              + application.type()
              + "; capture the whole application");
    }
    Rect display = application.rect();
    if (Math.min(display.width(), display.height()) < MIN_SIDE
        || Math.max(display.width(), display.height()) > MAX_SIDE) {
      throw new BadInputException(
          place + ": the application's sides must be " + MIN_SIDE + " to " + MAX_SIDE + " points");
    }
    this.application = application;
    this.bundleId = AppReader.isBundleId(bundleId) ? bundleId : DEFAULT_BUNDLE_ID;
  }

  /** The capture in this file, or empty if it is JSON that does not look like one. */
  public static Optional<Capture> read(byte[] file) {
    if (XML.matcher(new String(file, ISO_8859_1)).lookingAt()) {
      return Optional.of(XmlPageSource.read(file));
    }
    Fields json = Fields.parse(file);
    if (json.has("screens")) {
      return Optional.empty();
    }
    if (json.has("ok") || json.has("nodes")) {
      return Optional.of(RawSnapshot.read(json));
    }
    if (json.has("type")) {
      return Optional.of(JsonPageSource.read(json));
    }
    return json.has("value") ? Optional.of(unwrap(json)) : Optional.empty();
  }

  /** WebDriver answers with the source as its {@code value}: a tree, or XML as a string. */
  private static Capture unwrap(Fields reply) {
    JsonNode value = reply.raw("value");
    if (value.isTextual()) {
      try {
        return XmlPageSource.read(value.textValue());
      } catch (BadInputException e) {
        throw e.in("$.value");
      }
    }
    if (value.has("error")) {
      throw reply.bad("value", "holds WebDriver's error " + value.path("error").asText());
    }
    return JsonPageSource.read(reply.object("value"));
  }

  /** Says what it holds. */
  public String describe() {
    return "a captured screen of "
        + size(application)
        + " elements, "
        + Math.round(application.rect().width())
        + " by "
        + Math.round(application.rect().height())
        + " points, as app "
        + bundleId;
  }

  private static int size(CapturedElement element) {
    return 1 + element.children().stream().mapToInt(Capture::size).sum();
  }

  /** An app file whose one screen is this, and reacts to nothing. */
  public byte[] toAppFile() {
    ObjectNode app = Json.object().put("version", 2).put("bundleId", bundleId);
    if (!application.texts().label().isEmpty()) {
      app.put("name", application.texts().label());
    }
    app.putArray("display")
        .add(Math.round(application.rect().width()))
        .add(Math.round(application.rect().height()));
    ArrayNode windows = app.putObject("screens").putObject("main").putArray("windows");
    application.children().forEach(window -> windows.add(window.toJson()));
    return Json.bytes(app);
  }
}
