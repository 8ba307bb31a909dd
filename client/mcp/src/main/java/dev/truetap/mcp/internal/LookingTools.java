package dev.truetap.mcp.internal;

import dev.truetap.Device;
import dev.truetap.Expectation;
import dev.truetap.Outline;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tools that only read. */
final class LookingTools {
  private enum State {
    VISIBLE,
    HIDDEN,
    ENABLED,
    DISABLED
  }

  private static final Parameter INTERACTIVE =
      Parameter.of("interactive", Parameter.Kind.BOOLEAN, "Only what a user can act on.");
  private static final Parameter DIFF =
      Parameter.of(
          "diff",
          Parameter.Kind.BOOLEAN,
          "Only what is new (+), changed (~) or gone (-) since the last one.");
  private static final Parameter STATE =
      Parameter.choice("state", State.values(), "What to wait for. Default: visible.");

  static final List<Tool> ALL =
      List.of(
          new Tool(
              "snapshot",
              """
              Read the screen: one element a line, each with a ref such as @e3. A ref reaches \
              that same element or is refused. Other selectors are made of terms: id, label, \
              value, text, placeholder or type with = (exact), *= (contains) or ~= (regex); \
              enabled, focused, selected, checked or visible, with =false to negate; nth=0; \
              within(...), below(...) and above(...). Quote text that has spaces.\
              """,
              Tool.sending("snapshot"),
              List.of(INTERACTIVE, DIFF),
              List.of(
                  Parameter.of("text", Parameter.Kind.STRING, "The elements.").needed(),
                  Parameter.of(
                          "truncated", Parameter.Kind.BOOLEAN, "If so, nothing is proven absent.")
                      .needed()),
              LookingTools::snapshot),
          new Tool(
              "screenshot",
              "See the screen as an image. It has pixels, whereas x and y in other tools are"
                  + " points, of which there are 2 or 3 times fewer. Prefer snapshot and its refs.",
              Tool.sending("screenshot"),
              List.of(),
              List.of(),
              (device, arguments) -> image(device.screenshot())),
          new Tool(
              "wait_for",
              "Wait until an element is visible, hidden, enabled or disabled. At the deadline, the"
                  + " error shows what was there instead.",
              Tool.sending("snapshot"),
              List.of(Tools.SELECTOR.needed(), STATE),
              List.of(STATE.needed()),
              LookingTools::waitFor),
          new Tool(
              "read_alert",
              "Read the alert that is showing, if any: its message and its buttons.",
              Tool.sending("alert"),
              List.of(),
              List.of(
                  Parameter.of("showing", Parameter.Kind.BOOLEAN, "If so, see message and buttons.")
                      .needed()),
              (device, arguments) -> alert(device)));

  private record Screen(String text, boolean truncated) {}

  private record Seen(boolean showing, @Nullable String message, List<String> buttons) {}

  private LookingTools() {}

  private static CallToolResult snapshot(Device device, ToolArguments arguments) {
    List<Outline.Option> options = new ArrayList<>();
    if (arguments.flag(INTERACTIVE)) {
      options.add(Outline.Option.INTERACTIVE);
    }
    if (arguments.flag(DIFF)) {
      options.add(Outline.Option.DIFF);
    }
    Outline outline = device.outline(options.toArray(new Outline.Option[0]));
    return ToolResults.of(
        new Screen(outline.text(), outline.snapshot().truncated()), outline.text());
  }

  private static CallToolResult image(byte[] png) {
    return CallToolResult.builder()
        .addContent(
            McpSchema.ImageContent.builder(Base64.getEncoder().encodeToString(png), "image/png")
                .build())
        .isError(false)
        .build();
  }

  private static CallToolResult waitFor(Device device, ToolArguments arguments) {
    State state = arguments.choice(STATE, State.class).orElse(State.VISIBLE);
    Expectation expect = device.find(arguments.neededText(Tools.SELECTOR)).expect();
    switch (state) {
      case VISIBLE -> expect.toBeVisible();
      case HIDDEN -> expect.toBeHidden();
      case ENABLED -> expect.toBeEnabled();
      case DISABLED -> expect.toBeDisabled();
    }
    String word = WireNames.dashed(state);
    return ToolResults.of(Map.of(STATE.name(), word), "It is " + word + ".");
  }

  private static CallToolResult alert(Device device) {
    return device
        .alert(Duration.ofSeconds(1))
        .map(
            alert ->
                ToolResults.of(
                    new Seen(true, alert.message(), alert.buttons()),
                    Printable.of(alert.message())
                        + "\nButtons: "
                        + Printable.of(Json.text(alert.buttons()))))
        .orElseGet(() -> ToolResults.of(new Seen(false, null, List.of()), "No alert is showing."));
  }
}
