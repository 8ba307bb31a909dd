package dev.truetap.internal.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Attempt;
import dev.truetap.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the trace has heard of one call so far. Only the calling thread touches it. */
final class CallInProgress {
  /** Of each list, the first and the last half of this many are kept. */
  private static final int KEPT = 100;

  private static final int SOURCE_LINES = 3;
  private static final StackWalker STACK = StackWalker.getInstance(Set.of(), 16);
  private static final List<String> FRAMEWORKS =
      List.of("java.", "jdk.", "sun.", "org.junit.", "org.testng.", "org.gradle.", "picocli.");

  final long at = System.currentTimeMillis();
  final List<String> evidence = new ArrayList<>();
  final List<Attempt> attempts = new ArrayList<>();
  final List<String> restarts = new ArrayList<>();
  final List<Integer> screens = new ArrayList<>();
  final List<List<Double>> strokes = new ArrayList<>();
  final JsonNode arguments;
  @Nullable Node element;
  @Nullable String screenshot;

  /** Whether the last command named no point, so that only its reply can say where it touched. */
  boolean runnerAims;

  CallInProgress(JsonNode arguments) {
    this.arguments = arguments;
  }

  static <T> void keep(List<T> list, T item) {
    if (list.size() == KEPT) {
      list.remove(KEPT / 2);
    }
    list.add(item);
  }

  /** Notes where the fingers of a command go. */
  void touches(JsonNode command) {
    if (command.has("x") && command.has("y")) {
      List<Double> stroke = new ArrayList<>(point(command, "x", "y"));
      stroke.addAll(command.has("x2") ? point(command, "x2", "y2") : List.of());
      keep(strokes, stroke);
    }
    command.path("steps").forEach(this::touches);
    for (JsonNode finger : command.path("gesturePlan").path("pointers")) {
      JsonNode samples = finger.path("samples");
      List<Double> stroke = new ArrayList<>(point(samples.path(0).path("point"), "x", "y"));
      stroke.addAll(point(samples.path(samples.size() - 1).path("point"), "x", "y"));
      keep(strokes, stroke);
    }
  }

  private static List<Double> point(JsonNode fields, String x, String y) {
    return List.of(fields.path(x).asDouble(), fields.path(y).asDouble());
  }

  /** The user's lines that made this call. There are none if a front end of Truetap made it. */
  static List<String> callers() {
    return STACK.walk(
        frames ->
            frames
                .dropWhile(frame -> inCore(frame.getClassName()))
                .takeWhile(frame -> isUsers(frame.getClassName()))
                .limit(SOURCE_LINES)
                .map(
                    frame ->
                        frame.getClassName()
                            + "."
                            + frame.getMethodName()
                            + "("
                            + frame.getFileName()
                            + ":"
                            + frame.getLineNumber()
                            + ")")
                .toList());
  }

  private static boolean inCore(String type) {
    return type.startsWith("dev.truetap.internal.")
        || type.equals("dev.truetap.Device")
        || type.equals("dev.truetap.Locator")
        || type.equals("dev.truetap.Expectation");
  }

  static boolean isUsers(String type) {
    for (String framework : FRAMEWORKS) {
      if (type.startsWith(framework)) {
        return false;
      }
    }
    return !(type.startsWith("dev.truetap.") && type.contains(".internal."));
  }
}
