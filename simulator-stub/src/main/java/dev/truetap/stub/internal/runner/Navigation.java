package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Node;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.app.Screen;
import dev.truetap.stub.internal.device.Simulator;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The two commands that try to go back. Neither knows whether it did. */
final class Navigation {
  /** What a button that leads back may be called, with the most wanted first. */
  private static final List<String> BACK_WORDS = List.of("back", "close", "cancel");

  /** Where the runner taps when it finds no button, under a status bar 47 points high. */
  private static final double BLIND_X = 31;

  private static final double BLIND_Y = 69;

  private final Simulator device;
  private final Touchscreen touchscreen;

  Navigation(Simulator device, Touchscreen touchscreen) {
    this.device = device;
    this.touchscreen = touchscreen;
  }

  /** The edge swipe is made whether or not there is a way back. */
  ObjectNode backSystem() {
    touchscreen.throughXcTest(
        FaultPlan.NONE,
        () -> {
          device.record("backSystem", "");
          if (device.front().canGoBack() && device.screen().alert() == null) {
            device.front().goBack();
          }
        });
    return Reply.message("backSystem");
  }

  /** Presses the first button of a navigation bar, whatever it is for, or else guesses. */
  ObjectNode backInApp() {
    Screen screen = device.screen();
    Optional<Node> button = barButton(screen).or(() -> namedButton(screen));
    if (button.isPresent()) {
      device.record("backInApp", button.get().id());
      device.front().tap(button.get());
      return Reply.message("backInApp");
    }
    touchscreen.touch("tap", BLIND_X, BLIND_Y);
    if (appearance(screen).equals(appearance(device.screen()))) {
      throw new RefusalException("", "in-app back control is not available");
    }
    return Reply.message("backInApp");
  }

  private static Optional<Node> barButton(Screen screen) {
    return screen.root().flatten().stream()
        .filter(node -> node.type().equals("NavigationBar"))
        .flatMap(bar -> buttons(screen, bar))
        .findFirst();
  }

  private Optional<Node> namedButton(Screen screen) {
    double lowest = Math.min(180, Math.max(96, 0.22 * device.display().height()));
    return BACK_WORDS.stream()
        .flatMap(
            word ->
                buttons(screen, screen.root())
                    .filter(node -> node.rect().midY() <= lowest)
                    .filter(
                        node ->
                            (node.label() + " " + node.id())
                                .toLowerCase(Locale.ROOT)
                                .contains(word))
                    .sorted(
                        Comparator.comparing(
                            Node::rect,
                            Comparator.comparingDouble(Rect::y).thenComparingDouble(Rect::x))))
        .findFirst();
  }

  private static Stream<Node> buttons(Screen screen, Node within) {
    return within.flatten().stream()
        .filter(node -> node.type().equals("Button") && screen.isReachable(node));
  }

  /** The real runner compares two pictures of the screen. */
  private static List<String> appearance(Screen screen) {
    return screen.root().flatten().stream()
        .map(node -> node.rect() + node.label() + node.value())
        .toList();
  }
}
