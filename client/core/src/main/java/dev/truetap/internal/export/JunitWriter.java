package dev.truetap.internal.export;

import dev.truetap.Appearance;
import dev.truetap.Control;
import dev.truetap.Direction;
import dev.truetap.Location;
import dev.truetap.Orientation;
import dev.truetap.Permission;
import dev.truetap.Secret;
import dev.truetap.internal.element.ElementChecks;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Writes steps as a JUnit 5 test for Truetap's extension. One writer writes one test. */
final class JunitWriter implements Export.Writer {
  private final String app;
  private final Set<String> imports =
      new TreeSet<>(
          Set.of(
              "dev.truetap.Device", "dev.truetap.junit.UseTruetap", "org.junit.jupiter.api.Test"));
  private boolean usesVariables;

  JunitWriter(String app) {
    this.app = app;
  }

  @Override
  public String file(String name, List<String> lines) {
    String variable =
        """

          private static String variable(String name) {
            return Objects.requireNonNull(System.getenv(name), "Set the environment variable " + name);
          }
        """;
    return """
        %s
        @UseTruetap(app = %s)
        class %s {
          @Test
          void recordedSteps(Device device) {
        %s  }
        %s}
        """
        .formatted(
            imports.stream().map(type -> "import " + type + ";\n").collect(Collectors.joining()),
            quote(app),
            name,
            lines.stream().map(line -> "    " + line + "\n").collect(Collectors.joining()),
            usesVariables ? variable : "");
  }

  /** Java reads a backslash and a u as an escape even in a comment. */
  @Override
  public String comment(String text) {
    return "// " + text.replace('\\', '/');
  }

  @Override
  public List<String> lines(RecordedStep step) {
    String device =
        step.app() == null || app.equals(step.app())
            ? "device"
            : "device.withApp(" + quote(step.app()) + ")";
    String target = device;
    if (step.element() != null && step.kind() != RecordedStep.Kind.TYPE) {
      String selector = step.element().selector();
      if (selector == null) {
        return List.of();
      }
      target += ".find(" + quote(selector) + ")";
    }
    return step.kind() == RecordedStep.Kind.OTHER
        ? List.of()
        : List.of(target + "." + call(step) + ";");
  }

  private String call(RecordedStep step) {
    return switch (step.kind()) {
      case TAP -> "tap(" + numbers(step.values()) + ")";
      case DOUBLE_TAP -> "doubleTap(" + numbers(step.values()) + ")";
      case LONG_PRESS -> {
        imports.add("java.time.Duration");
        String point = step.element() == null ? numbers(step.values().subList(1, 3)) + ", " : "";
        yield "longPress(" + point + "Duration.ofMillis(" + Long.parseLong(step.value(0)) + "))";
      }
      case FILL -> "fill(" + secret(step) + ")";
      case TYPE -> "type(" + secret(step) + ")";
      case SWIPE -> "swipe(" + constant(Direction.class, step.value(0)) + ")";
      case SCROLL -> "scroll(" + constant(Direction.class, step.value(0)) + ")";
      case SCROLL_INTO_VIEW ->
          "scrollIntoView("
              + (step.values().size() == 1 ? constant(Direction.class, step.value(0)) : "")
              + ")";
      case DRAG -> "drag(" + numbers(step.values()) + ")";
      case EXPECT -> "expect()." + expectation(step);
      case ALERT -> Boolean.parseBoolean(step.value(0)) ? "acceptAlert()" : "dismissAlert()";
      case PRESS -> "press(" + constant(Control.class, step.value(0)) + ")";
      case ROTATE -> "rotate(" + constant(Orientation.class, step.value(0)) + ")";
      case LAUNCH -> "launch()";
      case ACTIVATE -> "activate()";
      case TERMINATE -> "terminate()";
      case CLEAR_STATE -> "clearState()";
      case OPEN_URL -> "openUrl(" + quote(step.value(0)) + ")";
      case PERMISSION ->
          Map.of("grant", "grant", "revoke", "revoke").getOrDefault(step.value(0), "reset")
              + "Permission("
              + constant(Permission.class, step.value(1).toUpperCase(Locale.ROOT).replace('-', '_'))
              + ")";
      case LOCATION -> {
        imports.add(Location.class.getName());
        yield "setLocation(new Location(" + numbers(step.values()) + "))";
      }
      case APPEARANCE -> "setAppearance(" + constant(Appearance.class, step.value(0)) + ")";
      case OTHER -> throw new IllegalArgumentException("no call stands for it");
    };
  }

  private String expectation(RecordedStep step) {
    return switch (ElementChecks.Kind.valueOf(step.value(0))) {
      case VISIBLE -> "toBeVisible()";
      case HIDDEN -> "toBeHidden()";
      case ENABLED -> "toBeEnabled()";
      case DISABLED -> "toBeDisabled()";
      case CHECKED -> "toBeChecked()";
      case UNCHECKED -> "toBeUnchecked()";
      case TEXT -> "toHaveText(" + text(step, 1) + ")";
      case PART_OF_TEXT -> "toContainText(" + text(step, 1) + ")";
      case VALUE -> "toHaveValue(" + text(step, 1) + ")";
      case COUNT -> "toHaveCount(" + Integer.parseInt(step.value(1)) + ")";
    };
  }

  private String secret(RecordedStep step) {
    if (step.variable() == null) {
      return text(step, 0);
    }
    imports.add(Secret.class.getName());
    return "Secret.of(" + text(step, 0) + ")";
  }

  private String text(RecordedStep step, int index) {
    if (step.variable() == null) {
      return quote(step.value(index));
    }
    usesVariables = true;
    imports.add("java.util.Objects");
    return "variable(" + quote(step.variable()) + ")";
  }

  private <E extends Enum<E>> String constant(Class<E> type, String name) {
    imports.add(type.getName());
    return type.getSimpleName() + "." + Enum.valueOf(type, name).name();
  }

  private static String numbers(List<String> values) {
    return values.stream()
        .map(value -> Double.toString(Double.parseDouble(value)).replaceFirst("\\.0$", ""))
        .collect(Collectors.joining(", "));
  }

  /** In ASCII, so that the test compiles whatever the project's encoding is. */
  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> quoted.append('\\').append(c);
        case '\n' -> quoted.append("\\n");
        case '\r' -> quoted.append("\\r");
        default ->
            quoted.append(c >= ' ' && c < 127 ? c : String.format(Locale.ROOT, "\\u%04x", (int) c));
      }
    }
    return quoted.append('"').toString();
  }
}
