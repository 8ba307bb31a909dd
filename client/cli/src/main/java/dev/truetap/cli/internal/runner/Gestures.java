package dev.truetap.cli.internal.runner;

import dev.truetap.Direction;
import dev.truetap.Orientation;
import dev.truetap.Point;
import dev.truetap.Receipt;
import dev.truetap.Touch;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Movements. */
final class Gestures {
  private Gestures() {}

  @Command(
      header = "Scroll the screen. Down shows what lies below.",
      footer = {"%nExamples:", "  truetap scroll down", "  truetap scroll up --points 200"})
  static final class Scroll extends Change {
    @Parameters(paramLabel = "DIRECTION", description = "up, down, left or right.")
    private String direction = "";

    @Option(names = "--amount", paramLabel = "SHARE", description = "How far; 1 is a whole screen.")
    private @Nullable Double amount;

    @Option(names = "--points", paramLabel = "N", description = "How far, in points.")
    private @Nullable Double points;

    @Override
    public Receipt perform(Invocation in) {
      Direction towards = Words.choice(Direction.class, "The direction", direction);
      if (amount != null && points != null) {
        throw Failure.badInput("Give only one of --amount and --points.");
      }
      if (points != null) {
        return device(in).scrollBy(towards, points);
      }
      return amount == null ? device(in).scroll(towards) : device(in).scroll(towards, amount);
    }
  }

  @Command(
      header = "Drag from one point to another.",
      footer = {
        "%nExamples:",
        "  truetap drag 195 600 195 300",
        "  truetap drag 195 600 195 300 --duration 100ms"
      })
  static final class Drag extends Change {
    @Parameters(
        arity = "4",
        paramLabel = "X1 Y1 X2 Y2",
        hideParamSyntax = true,
        description = "The start and the end.")
    private List<String> ends = List.of();

    @Option(
        names = "--duration",
        paramLabel = "DURATION",
        description = "How long it takes, from 16ms to 10s.")
    private @Nullable Duration duration;

    @Override
    public Receipt perform(Invocation in) {
      double x1 = Words.number("X1", ends.get(0));
      double y1 = Words.number("Y1", ends.get(1));
      double x2 = Words.number("X2", ends.get(2));
      double y2 = Words.number("Y2", ends.get(3));
      return duration == null
          ? device(in).drag(x1, y1, x2, y2)
          : device(in).swipe(x1, y1, x2, y2, duration);
    }
  }

  @Command(
      header = "Pinch about a point. A scale above 1 zooms in.",
      footer = {
        "%nExamples:",
        "  truetap pinch 195 420 2",
        "  truetap pinch 195 420 0.5 --duration 1s"
      })
  static final class Pinch extends Change {
    @Parameters(
        arity = "3",
        paramLabel = "X Y SCALE",
        hideParamSyntax = true,
        description = "The centre, and a scale from 0.1 to 10.")
    private List<String> numbers = List.of();

    @Option(
        names = "--duration",
        paramLabel = "DURATION",
        description = "From 16ms to 10s. Default: 400ms.")
    private Duration duration = Duration.ofMillis(400);

    @Override
    public Receipt perform(Invocation in) {
      return device(in)
          .pinch(
              Words.number("X", numbers.get(0)),
              Words.number("Y", numbers.get(1)),
              Words.number("SCALE", numbers.get(2)),
              duration);
    }
  }

  @Command(
      header = "Tap many points in order. An error counts those that were tapped.",
      footer = {
        "%nExamples:",
        "  truetap series 60,500 195,500 330,500",
        "  truetap series 195,225 --times 50 --pause 20ms"
      })
  static final class Series extends Change {
    private static final int MAX_TAPS = 100_000;

    @Parameters(arity = "1..*", paramLabel = "X,Y", description = "The points.")
    private List<String> points = List.of();

    @Option(names = "--times", paramLabel = "N", description = "Go through the points N times.")
    private int times = 1;

    @Option(names = "--pause", paramLabel = "DURATION", description = "Wait after each tap.")
    private Duration pause = Duration.ZERO;

    @Override
    public Receipt perform(Invocation in) {
      if (times < 1 || (long) times * points.size() > MAX_TAPS) {
        throw Failure.badInput("--times must be 1 or more, for at most " + MAX_TAPS + " taps.");
      }
      List<Touch> touches = new ArrayList<>();
      for (int i = 0; i < times * points.size(); i++) {
        Point point = Words.point("Point " + (i + 1), points.get(i % points.size()));
        touches.add(Touch.tap(point.x(), point.y()).thenPause(pause));
      }
      return device(in).series(touches);
    }
  }

  @Command(
      header = "Turn the device.",
      footer = {"%nExamples:", "  truetap rotate landscape-left"})
  static final class Rotate extends Change {
    @Parameters(
        paramLabel = "ORIENTATION",
        description = "portrait, portrait-upside-down, landscape-left or landscape-right.")
    private String orientation = "";

    @Override
    public Receipt perform(Invocation in) {
      return device(in).rotate(Words.choice(Orientation.class, "The orientation", orientation));
    }
  }
}
