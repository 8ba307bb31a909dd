package dev.truetap.conformance.simulation;

import dev.truetap.Touch;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import dev.truetap.internal.wire.Series;
import java.util.List;

/** The commands of one call. Touch number n lands at x = n, which tells the effects apart. */
public enum CallShape {
  TAP(1, tap(1)),
  READ(0, read()),
  SEQUENCE(2, sequence(1)),
  FIND_AND_TAP(1, read(), tap(1)),
  TWO_TAPS(2, tap(1), read(), tap(2)),
  SERIES(4, sequence(1), sequence(3)),
  /** In these two, touch 1 is a URL that simctl opens before the commands. */
  OPEN_URL(1),
  OPEN_URL_AND_TAP(2, tap(2));

  /** The stub's shop, which has nothing at these points. */
  private static final String APP = "dev.truetap.shop";

  private static final double Y = 300;

  private final int touches;

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of immutable requests.
  private final List<Request> requests;

  CallShape(int touches, Request... requests) {
    this.touches = touches;
    this.requests = List.of(requests);
  }

  public int touches() {
    return touches;
  }

  boolean opensUrl() {
    return this == OPEN_URL || this == OPEN_URL_AND_TAP;
  }

  Plan plan() {
    if (!opensUrl()) {
      return Plan.of(requests);
    }
    return Plan.of(
        "openurl",
        List.of(name()),
        call -> {
          call.simctl(Simctl.Command.of("openurl", "shop://cart"), requests.isEmpty());
          for (Request request : requests) {
            call.finish(request);
          }
        });
  }

  public List<Request> requests() {
    return requests;
  }

  private static Request tap(int touch) {
    return new Requests(APP).tap(touch, Y);
  }

  private static Request read() {
    return new Requests(APP).plain("appState");
  }

  private static Request sequence(int first) {
    return Series.chunks(List.of(Touch.tap(first, Y), Touch.tap(first + 1, Y)), APP).get(0);
  }
}
