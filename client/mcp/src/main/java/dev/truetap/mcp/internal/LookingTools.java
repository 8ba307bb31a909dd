package dev.truetap.mcp.internal;

import dev.truetap.AppState;
import dev.truetap.Device;
import dev.truetap.Rect;
import dev.truetap.Secret;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.ElementChecks;
import dev.truetap.internal.element.Elements;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.text.WireNames;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tools that read the screen. */
final class LookingTools {
  private enum State {
    VISIBLE,
    HIDDEN,
    ENABLED,
    DISABLED,
    CHECKED,
    UNCHECKED
  }

  private static final Parameter INTERACTIVE =
      Parameter.of("interactive", Parameter.Kind.BOOLEAN, "Only what a user can act on.");
  private static final Parameter DIFF =
      Parameter.of(
          "diff", Parameter.Kind.BOOLEAN, "Only what is new (+), changed (~) or gone (-).");
  private static final Parameter SINCE =
      Parameter.of("since", Parameter.Kind.STRING, "The view to diff from.");
  private static final Parameter ONLY =
      Parameter.of("selector", Parameter.Kind.STRING, "Only its matches, with long text uncut.");
  private static final Parameter STATE = Parameter.choice("state", State.values(), "");
  private static final Parameter TEXT = Parameter.of("text", Parameter.Kind.STRING, "");
  private static final Parameter CONTAINS = Parameter.of("contains", Parameter.Kind.STRING, "");
  private static final Parameter VALUE = Parameter.of("value", Parameter.Kind.STRING, "");
  private static final Parameter COUNT = Parameter.of("count", Parameter.Kind.INTEGER, "");

  static final Tool WAIT_FOR =
      new Tool(
          "wait_for",
          Tool.Kind.READ,
          "Assert one thing of an element, waiting until it holds: its state (default: visible),"
              + " text, a part that its text contains, value, or the count of matches. The error"
              + " shows what was there instead.",
          List.of(Parameter.SELECTOR.needed(), STATE, TEXT, CONTAINS, VALUE, COUNT),
          LookingTools::waitFor);

  static final List<Tool> ALL =
      List.of(
          new Tool(
              "snapshot",
              Tool.Kind.READ,
              """
              Read the screen: one element a line, each with a ref such as @e3. A ref reaches \
              that same element or is refused. Other selectors are made of terms: id, label, \
              value, text, placeholder or type with = (exact), *= (contains) or ~= (regex); \
              enabled, focused, selected, checked or visible, with =false to negate; nth=0; \
              within(...), below(...) and above(...). Example: label="Sign in" type=Button. \
              Actions return the screen too, unless given screen: "none".\
              """,
              List.of(INTERACTIVE, DIFF, SINCE, ONLY),
              arguments -> arguments.has(ONLY) ? matches(arguments) : snapshot(arguments)),
          new Tool(
              "screenshot",
              Tool.Kind.READ,
              "See the screen as an image, with its scale. Prefer snapshot and its refs.",
              List.of(),
              arguments -> context -> screenshot(context.device())),
          WAIT_FOR,
          new Tool(
              "read_alert",
              Tool.Kind.READ,
              "Read the alert that is showing, if any: its message and its buttons.",
              List.of(),
              arguments -> context -> alert(context.device())));

  private record Matched(String text, boolean truncated) {}

  private record Seen(boolean showing, @Nullable String message, List<String> buttons) {}

  private LookingTools() {}

  private static Tool.Body snapshot(ToolArguments arguments) {
    return context -> {
      boolean sinceLast = arguments.flag(DIFF) && !context.call().stateless();
      ScreenViews.Screen screen =
          context
              .simulator()
              .views()
              .read(
                  context.device(), arguments.flag(INTERACTIVE), arguments.text(SINCE), sinceLast);
      boolean wantedDiff = arguments.flag(DIFF) || arguments.has(SINCE);
      String note =
          wantedDiff && !screen.diff() ? "(no earlier view in this mode, so this is all)\n" : "";
      return ToolResult.of(screen, note + context.named(screen));
    };
  }

  private static Tool.Body matches(ToolArguments arguments) {
    List.of(INTERACTIVE, DIFF, SINCE).forEach(other -> arguments.exclude(ONLY, other));
    return context -> {
      Elements.Matches matches =
          context.device().run(new ElementOperations.ListMatches(arguments.neededText(ONLY)));
      String text = matches.uncutText();
      return ToolResult.of(new Matched(text, matches.truncated()), text);
    };
  }

  private static ToolResult screenshot(ExecutorDevice device) {
    byte[] png = device.screenshot();
    // A PNG's header has its width and height at these offsets.
    int width = ByteBuffer.wrap(png).getInt(16);
    int height = ByteBuffer.wrap(png).getInt(20);
    String text = width + " x " + height + " pixels. " + scale(device, Math.min(width, height));
    return ToolResult.of(Map.of(), text).withImage(png);
  }

  /** The runner tells the screen's size only of an app in front, and would bring it there. */
  private static String scale(ExecutorDevice device, int shortSide) {
    if (device.options().app() == null || device.appState() != AppState.RUNNING_FOREGROUND) {
      return "The scale is not known while the app is not in front.";
    }
    Rect screen = device.viewport();
    long scale = Math.max(1, Math.round(shortSide / Math.min(screen.width(), screen.height())));
    return "Scale " + scale + ": divide pixels by " + scale + " for the x and y of other tools.";
  }

  private static Tool.Body waitFor(ToolArguments arguments) {
    List<Parameter> given =
        Stream.of(STATE, TEXT, CONTAINS, VALUE, COUNT).filter(arguments::has).toList();
    if (given.size() > 1) {
      arguments.exclude(given.get(0), given.get(1));
    }
    Parameter what = given.isEmpty() ? STATE : given.get(0);
    State state = arguments.choice(STATE, State.class).orElse(State.VISIBLE);
    ElementChecks.Kind kind =
        Map.of(
                STATE, ElementChecks.Kind.valueOf(state.name()),
                TEXT, ElementChecks.Kind.TEXT,
                CONTAINS, ElementChecks.Kind.PART_OF_TEXT,
                VALUE, ElementChecks.Kind.VALUE)
            .getOrDefault(what, ElementChecks.Kind.COUNT);
    ElementOperations.Expect expect =
        new ElementOperations.Expect(
            arguments.neededText(Parameter.SELECTOR),
            kind,
            what.equals(STATE) ? null : arguments.text(what).map(Secret::of).orElse(null),
            arguments.count(COUNT, 0, Integer.MAX_VALUE).orElse(null));
    String word = what.equals(STATE) ? WireNames.dashed(state) : "as expected";
    return context -> {
      context.device().run(expect);
      return ToolResult.of(Map.of(STATE.name(), word), "It is " + word + ".");
    };
  }

  private static ToolResult alert(Device device) {
    return device
        .alert(Duration.ofSeconds(1))
        .map(
            alert ->
                ToolResult.of(
                    new Seen(true, alert.message(), alert.buttons()),
                    Printable.of(alert.message())
                        + "\nButtons: "
                        + Printable.of(Json.text(alert.buttons()))))
        .orElseGet(() -> ToolResult.of(new Seen(false, null, List.of()), "No alert is showing."));
  }
}
