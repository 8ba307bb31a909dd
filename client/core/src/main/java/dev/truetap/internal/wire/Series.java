package dev.truetap.internal.wire;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Touch;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.text.WireNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a series of touches into {@code sequence} commands that the runner can finish. */
public final class Series {
  private static final int MAX_STEPS = 20;

  /** A whole sequence shares the runner's 30 s. This leaves a third of it spare. */
  private static final long MAX_CHUNK_MILLIS = 20_000;

  /** An allowance for what XCTest spends on a touch. Not measured on a Mac. */
  private static final long STEP_MILLIS = 500;

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private Series() {}

  /** All the chunks, so that a bad last step is refused before the first is sent. */
  public static List<Request> chunks(List<Touch> touches, @Nullable String app) {
    if (Checks.present("The series", touches).isEmpty()) {
      throw Failure.badInput("The series has no step.");
    }
    List<Request> chunks = new ArrayList<>();
    List<ObjectNode> steps = new ArrayList<>();
    long millis = 0;
    int number = 0;
    for (Touch touch : touches) {
      ObjectNode step = step(touch, ++number);
      long cost = STEP_MILLIS + touch.hold().toMillis() + touch.pause().toMillis();
      if (steps.size() == MAX_STEPS || (!steps.isEmpty() && millis + cost > MAX_CHUNK_MILLIS)) {
        chunks.add(sequence(steps, app));
        steps.clear();
        millis = 0;
      }
      steps.add(step);
      millis += cost;
    }
    chunks.add(sequence(steps, app));
    return chunks;
  }

  private static Request sequence(List<ObjectNode> steps, @Nullable String app) {
    ObjectNode fields = Json.object();
    fields.putArray("steps").addAll(steps);
    return Request.of("sequence", fields, app);
  }

  private static ObjectNode step(Touch touch, int number) {
    try {
      Touch.Kind kind = Checks.present("The kind", Checks.present("The touch", touch).kind());
      ObjectNode step = Requests.point(touch.x(), touch.y()).put("kind", WireNames.camel(kind));
      long hold = Checks.millis("The hold", touch.hold(), LONGEST_WAIT);
      long pause = Checks.millis("The pause", touch.pause(), LONGEST_WAIT);
      if (kind == Touch.Kind.LONG_PRESS) {
        step.put("durationMs", hold);
      }
      return pause == 0 ? step : step.put("pauseMs", pause);
    } catch (Failure bad) {
      throw Failure.of(Row.SERIES_INVALID_STEP_BEFORE_SEND, "Step " + number + ": " + bad.what());
    }
  }
}
