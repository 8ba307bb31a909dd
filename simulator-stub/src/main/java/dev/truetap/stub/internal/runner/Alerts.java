package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Node;
import dev.truetap.stub.internal.app.Screen;
import dev.truetap.stub.internal.device.Simulator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command {@code alert}. It looks once, at a system prompt first and then in the app. */
final class Alerts {
  private static final long DEFAULT_TIMEOUT_MS = 10_000;

  /** How long one look takes, so that a short {@code timeoutMs} runs out as it would on a Mac. */
  private static final int LOOK_MS = 60;

  /** The labels that accept, as patterns, with the most wanted first. */
  private static final List<String> ACCEPTING =
      List.of(
          "allow while using (the )?app",
          "while using the app",
          "allow all",
          "always allow",
          "allow all the time",
          "allow notifications",
          "allow",
          "ok",
          "yes",
          "continue",
          "save",
          "confirm.*",
          "turn on",
          "open settings",
          "done",
          "open",
          "allow once",
          "only this time");

  private static final List<String> DISMISSING =
      List.of(
          "cancel",
          "deny",
          "don.?t allow",
          "not now",
          "no",
          "dismiss",
          "close",
          "close app",
          "later",
          "skip",
          "ask app not to track",
          "keep browsing");

  /** What can be read of an alert. */
  private record Shown(String title, List<String> buttons, boolean system) {}

  private final Simulator device;
  private final Touchscreen touchscreen;
  private final RunnerLog log;

  Alerts(Simulator device, Touchscreen touchscreen, RunnerLog log) {
    this.device = device;
    this.touchscreen = touchscreen;
    this.log = log;
  }

  /** The time after which the runner gives the command up. It does not wait for an alert. */
  static long watchdogMs(Command command) {
    return Math.max(1, (long) command.fields().number("timeoutMs", DEFAULT_TIMEOUT_MS));
  }

  ObjectNode run(Command command, FaultPlan faults) {
    double deadline = Pause.uptimeMs() + (double) watchdogMs(command);
    Shown shown = look(command);
    if (shown == null) {
      throw new RefusalException("ALERT_NOT_FOUND", "alert not found");
    }
    String action = command.fields().text("action", "get").toLowerCase(Locale.ROOT);
    if (!action.equals("accept") && !action.equals("dismiss")) {
      return describe(shown);
    }
    requireTime(deadline, action);
    device.change(command.id(), () -> press(action, faults));
    // An alert that comes straight back looks like one that never went.
    while (shown.equals(look(command))) {
      requireTime(deadline, action);
    }
    return Reply.message(action + "ed");
  }

  private static void requireTime(double deadline, String action) {
    if (Pause.uptimeMs() >= deadline) {
      throw new RefusalException("ALERT_DEADLINE_EXCEEDED", "alert " + action + " ran out of time");
    }
  }

  private @Nullable Shown look(Command command) {
    Pause.millis(LOOK_MS);
    return device.change(command.id(), () -> shown(command.bundleId())).orElse(null);
  }

  private Optional<Shown> shown(String bundleId) {
    Screen screen = device.screen();
    Node alert = screen.prompt();
    if (alert == null && (bundleId.isEmpty() || device.isInFront(bundleId))) {
      alert = screen.alert();
    }
    List<String> buttons =
        screen.alertButtons().stream().map(button -> button.label().strip()).toList();
    if (alert == null || buttons.isEmpty()) {
      return Optional.empty();
    }
    String title =
        alert.flatten().stream()
            .filter(node -> node.type().equals("StaticText"))
            .map(node -> node.label().strip())
            .filter(text -> !text.isEmpty() && buttons.stream().noneMatch(text::equalsIgnoreCase))
            .findFirst()
            .orElse(alert.label().isBlank() ? "Alert" : alert.label().strip());
    return Optional.of(new Shown(title, buttons, screen.prompt() != null));
  }

  private static ObjectNode describe(Shown shown) {
    ObjectNode data = Reply.message(shown.title());
    ArrayNode items = data.putArray("items");
    shown.buttons().forEach(items::add);
    boolean aboutLink =
        shown.title().matches("Open in “.+”\\?")
            && shown.buttons().size() == 2
            && shown.buttons().containsAll(Set.of("Open", "Cancel"));
    return shown.system() && aboutLink ? data.put("launchConfirmationPrompt", true) : data;
  }

  private Node press(String action, FaultPlan faults) {
    Screen screen = device.screen();
    Node button = choose(screen.alertButtons(), action);
    log.event(
        "ALERT_ACTIVATION action=" + action + " label=" + button.label().replaceAll("\\R", " "));
    touchscreen.synthesizeOrFail(
        faults,
        () -> {
          device.record("alert", button.id()).put("text", button.label());
          touchscreen.noteAnswer(screen, button);
          device.front().tap(button);
        });
    return button;
  }

  /** A button's role counts for nothing, and two that fit the same pattern are as bad as none. */
  private static Node choose(List<Node> buttons, String action) {
    for (String pattern : action.equals("accept") ? ACCEPTING : DISMISSING) {
      List<Node> fitting =
          buttons.stream()
              .filter(button -> button.label().strip().matches("(?is)" + pattern))
              .toList();
      if (fitting.size() == 1) {
        return fitting.get(0);
      }
      if (fitting.size() > 1) {
        break;
      }
    }
    throw new RefusalException("ALERT_BUTTON_NOT_FOUND", "alert " + action + " button not found");
  }
}
