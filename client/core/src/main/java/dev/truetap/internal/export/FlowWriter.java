package dev.truetap.internal.export;

import dev.truetap.Control;
import dev.truetap.internal.element.ElementChecks;
import dev.truetap.internal.element.StableSelector;
import dev.truetap.internal.element.Texts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes steps as a Maestro flow, with none of Truetap's own additions to that format. */
record FlowWriter(String app) implements Export.Writer {
  /** More than a field is likely to hold, since a flow cannot simply replace a field's text. */
  private static final int ERASED_CHARS = 100;

  private static final Map<String, String> PERMISSION_STATES =
      Map.of("grant", "allow", "revoke", "deny", "reset", "unset");

  @Override
  public String file(String name, List<String> lines) {
    return "appId: "
        + quote(app)
        + "\nname: "
        + quote(name)
        + "\n---\n"
        + String.join("\n", lines)
        + "\n";
  }

  @Override
  public String comment(String text) {
    return "# " + text;
  }

  @Override
  public List<String> lines(RecordedStep step) {
    List<String> element = element(step);
    if (step.element() != null && element.isEmpty() && step.kind() != RecordedStep.Kind.TYPE) {
      return List.of();
    }
    String appId = "appId: " + quote(Objects.toString(step.app(), app));
    return switch (step.kind()) {
      case TAP -> command("tapOn", target(step, 0));
      case DOUBLE_TAP -> command("doubleTapOn", target(step, 0));
      case LONG_PRESS -> command("longPressOn", target(step, 1));
      case FILL ->
          join(command("tapOn", element), List.of("- eraseText: " + ERASED_CHARS), input(step));
      case TYPE -> input(step);
      case SWIPE ->
          command("swipe", join(nested("from", element), List.of("direction: " + step.value(0))));
      case SCROLL -> command("swipe", List.of("direction: " + opposite(step.value(0))));
      case SCROLL_INTO_VIEW ->
          command(
              "scrollUntilVisible",
              join(nested("element", element), List.of("direction: " + step.value(0))));
      case DRAG -> command("swipe", List.of("start: " + point(step, 0), "end: " + point(step, 2)));
      case EXPECT -> expectation(step, element);
      case ALERT ->
          step.value(1).isEmpty()
              ? List.of()
              : command("tapOn", List.of("text: " + pattern(step.value(1), false)));
      case PRESS -> press(Control.valueOf(step.value(0)));
      case ROTATE ->
          List.of("- setOrientation: " + step.value(0).replace("PORTRAIT_UPSIDE", "UPSIDE"));
      // Left to itself, launchApp grants every permission, and a recorded prompt would not come.
      case LAUNCH -> command("launchApp", List.of(appId, "permissions: {}"));
      case ACTIVATE -> command("launchApp", List.of(appId, "permissions: {}", "stopApp: false"));
      case TERMINATE -> command("stopApp", List.of(appId));
      case CLEAR_STATE -> command("clearState", List.of(appId));
      case OPEN_URL -> List.of("- openLink: " + literal(step.value(0)));
      case PERMISSION -> permission(step, appId);
      case LOCATION ->
          command(
              "setLocation", List.of("latitude: " + step.value(0), "longitude: " + step.value(1)));
      case APPEARANCE ->
          List.of("- setDarkMode: " + (step.value(0).equals("DARK") ? "enabled" : "disabled"));
      case OTHER -> List.of();
    };
  }

  private static List<String> expectation(RecordedStep step, List<String> element) {
    ElementChecks.Kind kind = ElementChecks.Kind.valueOf(step.value(0));
    return switch (kind) {
      case VISIBLE -> command("assertVisible", element);
      case HIDDEN -> command("assertNotVisible", element);
      case ENABLED, DISABLED ->
          command(
              "assertVisible",
              join(element, List.of("enabled: " + (kind == ElementChecks.Kind.ENABLED))));
      case CHECKED, UNCHECKED ->
          command(
              "assertVisible",
              join(element, List.of("checked: " + (kind == ElementChecks.Kind.CHECKED))));
      case TEXT, VALUE, PART_OF_TEXT -> {
        // A flow has one key for text, so the expected text takes the place of the one it is found
        // by.
        boolean byId = element.get(0).startsWith("id: ");
        String text = "text: " + pattern(step.value(1), kind == ElementChecks.Kind.PART_OF_TEXT);
        yield step.variable() != null || step.value(1).isEmpty()
            ? List.of()
            : command("assertVisible", byId ? List.of(element.get(0), text) : List.of(text));
      }
      case COUNT -> count(step, element);
    };
  }

  private static List<String> count(RecordedStep step, List<String> element) {
    int count = Integer.parseInt(step.value(1));
    List<String> last =
        count == 0
            ? List.of()
            : command("assertVisible", join(element, List.of("index: " + (count - 1))));
    return element.size() > 1
        ? List.of()
        : join(last, command("assertNotVisible", join(element, List.of("index: " + count))));
  }

  private static List<String> press(Control control) {
    return switch (control) {
      case HOME -> List.of("- pressKey: Home");
      case KEYBOARD_RETURN -> List.of("- pressKey: Enter");
      case KEYBOARD_DISMISS -> List.of("- hideKeyboard");
      // Maestro's back does nothing on iOS.
      case BACK_IN_APP, BACK_SYSTEM ->
          command("swipe", List.of("start: \"0%, 50%\"", "end: \"90%, 50%\""));
      case APP_SWITCHER, ACTION_BUTTON -> List.of();
    };
  }

  private static List<String> permission(RecordedStep step, String appId) {
    String service = step.value(1).equals("media-library") ? "medialibrary" : step.value(1);
    String state = PERMISSION_STATES.getOrDefault(step.value(0), "unset");
    if (service.equals("location")) {
      state = Map.of("allow", "inuse", "deny", "never").getOrDefault(state, state);
    }
    return service.matches("[a-z]+")
        ? command(
            "setPermissions",
            join(List.of(appId), nested("permissions", List.of(service + ": " + state))))
        : List.of();
  }

  private static List<String> input(RecordedStep step) {
    if (step.variable() != null) {
      return List.of("- inputText: " + quote("${" + step.variable() + "}"));
    }
    return step.value(0).isEmpty() ? List.of() : List.of("- inputText: " + literal(step.value(0)));
  }

  private static List<String> target(RecordedStep step, int firstValue) {
    return step.element() == null ? List.of("point: " + point(step, firstValue)) : element(step);
  }

  private static String point(RecordedStep step, int first) {
    return quote(
        Math.round(Double.parseDouble(step.value(first)))
            + ","
            + Math.round(Double.parseDouble(step.value(first + 1))));
  }

  private static List<String> element(RecordedStep step) {
    StableSelector.FlowSelector selector = step.element() == null ? null : step.element().forFlow();
    if (selector == null) {
      return List.of();
    }
    return join(
        List.of(term(selector.term())),
        selector.below() == null ? List.of() : nested("below", List.of(term(selector.below()))),
        selector.index() == null ? List.of() : List.of("index: " + selector.index()));
  }

  private static String term(StableSelector.Term term) {
    return (term.id() ? "id: " : "text: ") + pattern(term.text(), term.partial());
  }

  /** Maestro reads a selector's text as a regular expression. */
  private static String pattern(String text, boolean partial) {
    String escaped = text.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0");
    return quote(partial ? ".*" + escaped + ".*" : escaped);
  }

  /** Text in which nothing is evaluated. */
  private static String literal(String text) {
    return quote(text.replace("${", "\\${"));
  }

  /** A selector's quoted string is one of YAML's too. */
  private static String quote(String text) {
    return Texts.quote(text);
  }

  private static String opposite(String direction) {
    return Map.of("UP", "DOWN", "DOWN", "UP", "LEFT", "RIGHT").getOrDefault(direction, "LEFT");
  }

  private static List<String> command(String name, List<String> fields) {
    return join(List.of("- " + name + ":"), fields.stream().map(line -> "    " + line).toList());
  }

  private static List<String> nested(String key, List<String> fields) {
    return join(List.of(key + ":"), fields.stream().map(line -> "  " + line).toList());
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static List<String> join(List<String> first, List<String> second, List<String> third) {
    return join(join(first, second), third);
  }
}
