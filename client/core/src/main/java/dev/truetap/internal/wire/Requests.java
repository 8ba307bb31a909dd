package dev.truetap.internal.wire;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Control;
import dev.truetap.Direction;
import dev.truetap.Orientation;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.SelectorKey;
import dev.truetap.SnapshotOptions;
import dev.truetap.Touch;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.text.WireNames;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns typed arguments into requests for one app, and refuses the bad ones. */
public record Requests(@Nullable String app) {
  /** The runner gives up on main-thread work after 30 s. */
  public static final Duration RUNNER_LIMIT = Duration.ofSeconds(30);

  private static final int ALERT_WATCHDOG_MILLIS = 10_000;

  /** The time between two points of a stroke. */
  private static final long SAMPLE_MILLIS = 16;

  /** A command without fields. */
  public Request plain(String command) {
    return request(command, Json.object());
  }

  public Request snapshot(SnapshotOptions options) {
    Checks.present("The snapshot options", options);
    ObjectNode fields = Json.object();
    if (options.interactiveOnly()) {
      fields.put("interactiveOnly", true);
    }
    if (options.raw()) {
      fields.put("raw", true);
    }
    if (options.observeOnly()) {
      fields.put("observeOnly", true);
    }
    Integer depth = options.depth();
    if (depth != null) {
      fields.put("depth", (int) Checks.coordinate("The depth", depth));
    }
    if (options.scope() != null) {
      fields.put("scope", Checks.notEmpty("The scope", options.scope()));
    }
    return request("snapshot", fields);
  }

  public Request query(SelectorKey key, String value) {
    return request("querySelector", selector(key, value));
  }

  public Request findText(String text) {
    return request("findText", Json.object().put("text", Checks.notEmpty("The text", text)));
  }

  public Request readText(double x, double y) {
    return request("readText", point(x, y));
  }

  public Request screenshot() {
    return request("screenshot", Json.object().put("inlineScreenshot", true));
  }

  /** The runner looks once and does not wait: {@code timeoutMs} is only its watchdog. */
  public Request lookAtAlert() {
    return request(
        "alert", Json.object().put("action", "get").put("timeoutMs", ALERT_WATCHDOG_MILLIS));
  }

  public Request answerAlert(boolean accept) {
    return request("alert", Json.object().put("action", accept ? "accept" : "dismiss"));
  }

  public Request tap(double x, double y) {
    return request("tap", point(x, y));
  }

  public Request tap(SelectorKey key, String value) {
    return request("tap", selector(key, value));
  }

  public Request doubleTap(double x, double y) {
    Touch touch = Touch.doubleTap(Checks.coordinate("x", x), Checks.coordinate("y", y));
    return Series.chunks(List.of(touch), app).get(0);
  }

  public Request longPress(double x, double y, Duration hold) {
    return request(
        "longPress", point(x, y).put("durationMs", Checks.millis("The hold", hold, RUNNER_LIMIT)));
  }

  public Request drag(double x, double y, double x2, double y2) {
    return request(
        "drag",
        point(x, y).put("x2", Checks.coordinate("x2", x2)).put("y2", Checks.coordinate("y2", y2)));
  }

  /** One finger along a line, in a given time. The runner's own {@code drag} ignores a duration. */
  public Request stroke(Rect screen, Point from, Point to, Duration duration) {
    return stroke(screen, List.of(from, to), List.of(duration));
  }

  /** The same through any number of points, with a time for each leg between two of them. */
  public Request stroke(Rect screen, List<Point> points, List<Duration> times) {
    ObjectNode plan =
        Json.object()
            .put("topology", "single")
            .put("intent", "pan")
            .put("executionProfile", "timed-pan");
    return gesture(plan, screen, List.of(points), times);
  }

  /** Two fingers that start at the offset on each side of the centre, and end at a multiple. */
  public Request pinch(Rect screen, Point centre, Point offset, double scale, Duration duration) {
    List<List<Point>> fingers =
        Stream.of(-1, 1)
            .map(
                side -> List.of(beside(centre, offset, side), beside(centre, offset, side * scale)))
            .toList();
    ObjectNode plan = Json.object().put("topology", "multi").put("intent", "pinch");
    return gesture(plan, screen, fingers, List.of(duration));
  }

  private static Point beside(Point centre, Point offset, double times) {
    return new Point(centre.x() + offset.x() * times, centre.y() + offset.y() * times);
  }

  private Request gesture(
      ObjectNode plan, Rect screen, List<List<Point>> fingers, List<Duration> times) {
    long[] legs = times.stream().mapToLong(it -> Math.max(SAMPLE_MILLIS, it.toMillis())).toArray();
    plan.put("durationMs", Arrays.stream(legs).sum())
        .putObject("viewport")
        .put("x", screen.x())
        .put("y", screen.y())
        .put("width", screen.width())
        .put("height", screen.height());
    ArrayNode pointers = plan.putArray("pointers");
    for (List<Point> points : fingers) {
      int id = pointers.size();
      addSamples(pointers.addObject().put("pointerId", id).putArray("samples"), points, legs);
    }
    return request("gesture", Json.object().set("gesturePlan", plan));
  }

  private static void addSamples(ArrayNode samples, List<Point> points, long[] legs) {
    long elapsed = 0;
    for (int leg = 0; leg < legs.length; elapsed += legs[leg++]) {
      Point from = points.get(leg);
      Point to = points.get(leg + 1);
      long last = legs[leg] / SAMPLE_MILLIS;
      for (long i = leg == 0 ? 0 : 1; i <= last; i++) {
        samples
            .addObject()
            .put("offsetMs", elapsed + legs[leg] * i / last)
            .putObject("point")
            .put("x", from.x() + (to.x() - from.x()) * i / last)
            .put("y", from.y() + (to.y() - from.y()) * i / last);
      }
    }
  }

  /**
   * Appending leaves the mode out: under its explicit {@code append}, the runner can type twice.
   */
  public Request type(Typing typing) {
    Point at = Checks.present("The typing", typing).at();
    ObjectNode fields = at == null ? Json.object() : point(at.x(), at.y());
    String text = Checks.present("The text", Checks.present("The text", typing.text()).reveal());
    if (typing.replace()) {
      fields.put("text", text).put("textEntryMode", "replace");
    } else {
      fields.put("text", Checks.notEmpty("The text", text));
    }
    long delay = Checks.millis("The delay", typing.delay(), RUNNER_LIMIT);
    return request("type", delay == 0 ? fields : fields.put("delayMs", delay));
  }

  public Request scroll(Direction direction) {
    return request("scroll", direction(direction));
  }

  public Request scroll(Direction direction, double amount) {
    return request(
        "scroll", direction(direction).put("amount", Checks.distance("The amount", amount)));
  }

  public Request scrollBy(Direction direction, double points) {
    return request(
        "scroll", direction(direction).put("pixels", Checks.distance("The distance", points)));
  }

  public Request press(Control control) {
    return plain(WireNames.camel(Checks.present("The control", control)));
  }

  public Request rotate(Orientation orientation) {
    String name = WireNames.dashed(Checks.present("The orientation", orientation));
    return request("rotate", Json.object().put("orientation", name));
  }

  public Request pasteboardWrite(String text) {
    return request("pasteboardWrite", Json.object().put("text", Checks.present("The text", text)));
  }

  public Request raw(String command, String fieldsJson) {
    Checks.word("The command", command);
    ObjectNode fields = parse(Checks.present("The fields", fieldsJson));
    if (fields.has("command") || fields.has("commandId")) {
      throw Failure.badInput("The fields must not hold command or commandId: Truetap sets them.");
    }
    if (fields.path("textEntryMode").asText().trim().equalsIgnoreCase("append")) {
      throw Failure.badInput(
          "With textEntryMode append the runner can type twice. Leave it out to append.");
    }

    return request(command, fields);
  }

  private static ObjectNode parse(String json) {
    try {
      if (Json.tree(Json.encode(json)) instanceof ObjectNode fields) {
        return fields;
      }
      throw Failure.badInput("The fields must be a JSON object, such as {\"fps\":30}.");
    } catch (IOException e) {
      // The parser's message would quote the input, which can be secret.
      String place =
          e instanceof JsonProcessingException bad && bad.getLocation() != null
              ? ", at line "
                  + bad.getLocation().getLineNr()
                  + ", column "
                  + bad.getLocation().getColumnNr()
              : "";
      throw Failure.badInput("The fields are not valid JSON" + place + ".");
    }
  }

  private Request request(String command, ObjectNode fields) {
    return Request.of(command, fields, app);
  }

  static ObjectNode point(double x, double y) {
    return Json.object().put("x", Checks.coordinate("x", x)).put("y", Checks.coordinate("y", y));
  }

  private static ObjectNode direction(Direction direction) {
    return Json.object()
        .put("direction", WireNames.camel(Checks.present("The direction", direction)));
  }

  private static ObjectNode selector(SelectorKey key, String value) {
    return Json.object()
        .put("selectorKey", WireNames.camel(Checks.present("The selector key", key)))
        .put("selectorValue", Checks.notEmpty("The selector value", value));
  }
}
