package dev.truetap.internal.operation;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.truetap.Direction;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.Secret;
import dev.truetap.Touch;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import dev.truetap.internal.wire.Series;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a finger does at a point that is only known once the screen has been read. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "gesture")
@JsonSubTypes({
  @JsonSubTypes.Type(Gesture.Taps.class),
  @JsonSubTypes.Type(Gesture.Swipe.class),
  @JsonSubTypes.Type(Gesture.Stroke.class),
  @JsonSubTypes.Type(Gesture.Across.class),
  @JsonSubTypes.Type(Gesture.Pinch.class),
  @JsonSubTypes.Type(Gesture.Text.class)
})
public sealed interface Gesture {
  /** A single tap. */
  static Gesture tap() {
    return new Taps(Touch.Kind.TAP, 1, Duration.ZERO, Duration.ZERO);
  }

  List<Request> at(Requests requests, Rect screen, Point point);

  /** The gesture on an element, of which this area is clear. */
  default List<Request> in(Requests requests, Rect screen, Rect area, Point point) {
    return at(requests, screen, point);
  }

  /** The runner passes nothing but a single tap to a system prompt. */
  default boolean reachesPrompt() {
    return this instanceof Taps taps && taps.count() == 1 && taps.kind() == Touch.Kind.TAP;
  }

  /** One or more touches of a kind, with a gap between them. Only a long press has a hold. */
  record Taps(Touch.Kind kind, int count, Duration hold, Duration gap) implements Gesture {
    @Override
    public List<Request> at(Requests requests, Rect screen, Point point) {
      if (count == 1 && kind != Touch.Kind.DOUBLE_TAP) {
        return List.of(
            kind == Touch.Kind.TAP
                ? requests.tap(point.x(), point.y())
                : requests.longPress(point.x(), point.y(), hold));
      }
      Touch last = new Touch(kind, point.x(), point.y(), hold, Duration.ZERO);
      List<Touch> touches = new ArrayList<>(Collections.nCopies(count - 1, last.thenPause(gap)));
      touches.add(last);
      return Series.chunks(touches, requests.app());
    }
  }

  /** A line to a spot of the screen or, without one, to a tenth of the screen from an edge. */
  record Swipe(@Nullable Spot end, Direction finger, Duration duration) implements Gesture {
    @Override
    public List<Request> at(Requests requests, Rect screen, Point from) {
      Point near = new Spot(10, 10, true).in(screen);
      Point far = new Spot(90, 90, true).in(screen);
      Point to =
          end != null
              ? end.onScreen(screen)
              : switch (finger) {
                case UP -> new Point(from.x(), near.y());
                case DOWN -> new Point(from.x(), far.y());
                case LEFT -> new Point(near.x(), from.y());
                case RIGHT -> new Point(far.x(), from.y());
              };
      return List.of(requests.stroke(screen, from, to, duration));
    }
  }

  /** One finger along straight legs. A leg that would leave the screen ends at its edge. */
  record Stroke(List<Leg> legs) implements Gesture {
    /** A movement by so many points. One of none holds the finger still. */
    public record Leg(double dx, double dy, Duration duration) {}

    @Override
    public List<Request> at(Requests requests, Rect screen, Point from) {
      List<Point> points = new ArrayList<>(List.of(from));
      Point at = from;
      for (Leg leg : legs) {
        at = new Point(at.x() + leg.dx(), at.y() + leg.dy());
        points.add(Spot.of(at, screen).in(screen));
      }
      return List.of(requests.stroke(screen, points, legs.stream().map(Leg::duration).toList()));
    }
  }

  /** A line through the middle of an element's clear area, or of the screen, over a share of it. */
  record Across(Direction finger, double share, Duration duration) implements Gesture {
    @Override
    public List<Request> at(Requests requests, Rect screen, Point point) {
      return in(requests, screen, screen, point);
    }

    @Override
    public List<Request> in(Requests requests, Rect screen, Rect area, Point point) {
      boolean vertical = finger == Direction.UP || finger == Direction.DOWN;
      double half = share / 2 * (finger == Direction.UP || finger == Direction.LEFT ? -1 : 1);
      double dx = vertical ? 0 : half * area.width();
      double dy = vertical ? half * area.height() : 0;
      Point middle = area.center();
      Point from = new Point(middle.x() - dx, middle.y() - dy);
      Point to = new Point(middle.x() + dx, middle.y() + dy);
      return List.of(requests.stroke(screen, from, to, duration));
    }
  }

  /** Two fingers on either side of the point, which end {@code scale} times as far apart. */
  record Pinch(double scale, Duration duration) implements Gesture {
    /** iOS keeps the edges of the screen for its own gestures. */
    private static final double MARGIN = 20;

    /** How far from the point each finger is, when the two are closest. */
    private static final double USUAL_RADIUS = 30;

    private static final double LEAST_RADIUS = 10;

    @Override
    public List<Request> at(Requests requests, Rect screen, Point point) {
      double across = room(point.x() - screen.x(), screen.width());
      double down = room(point.y() - screen.y(), screen.height());
      double ratio = Math.max(scale, 1 / scale);
      boolean sideways = across >= Math.min(down, USUAL_RADIUS * ratio);
      double near = Math.min(USUAL_RADIUS, (sideways ? across : down) / ratio);
      if (near < LEAST_RADIUS) {
        throw Failure.badInput(
            "Two fingers have no room for this pinch. Make it nearer the middle of the screen, or"
                + " in smaller steps.");
      }
      double start = scale > 1 ? near : near * ratio;
      Point offset = sideways ? new Point(start, 0) : new Point(0, start);
      return List.of(requests.pinch(screen, point, offset, scale, duration));
    }

    private static double room(double position, double extent) {
      return Math.min(position, extent - position) - MARGIN;
    }
  }

  /** Focuses a field and types into it. */
  record Text(Secret text, boolean replace) implements Gesture {
    @Override
    public List<Request> at(Requests requests, Rect screen, Point point) {
      return List.of(requests.type(new Typing(text, replace, point, Duration.ZERO)));
    }
  }

  /** The frame of the screen, unless a system prompt would keep the gesture from the app. */
  static Rect screenFor(Gesture gesture, ElementTree tree, Call call, Requests requests)
      throws InterruptedException {
    if (!gesture.reachesPrompt()) {
      tree.requireNoPrompt();
    }
    Optional<Rect> screen = tree.screen();
    return screen.isPresent()
        ? screen.get()
        : Replies.viewport(call.send(requests.plain("gestureViewport")));
  }
}
