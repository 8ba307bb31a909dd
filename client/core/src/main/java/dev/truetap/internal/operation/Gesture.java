package dev.truetap.internal.operation;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.truetap.Direction;
import dev.truetap.Point;
import dev.truetap.Rect;
import dev.truetap.Secret;
import dev.truetap.Touch;
import dev.truetap.Typing;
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
  @JsonSubTypes.Type(Gesture.Text.class)
})
public sealed interface Gesture {
  /** A single tap. */
  static Gesture tap() {
    return new Taps(Touch.Kind.TAP, 1, Duration.ZERO, Duration.ZERO);
  }

  List<Request> at(Requests requests, Rect screen, Point point);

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
