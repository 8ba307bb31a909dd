package dev.truetap.internal.trace;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import dev.truetap.Rect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a trace file. Each belongs to one opening of one device, whose id it carries, so that
 * several devices and processes can append to one file. Times are epoch milliseconds.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = TraceLine.Opening.class, name = "device"),
  @JsonSubTypes.Type(value = TraceLine.ScreenDiff.class, name = "screen"),
  @JsonSubTypes.Type(value = TraceLine.TracedCall.class, name = "call"),
  @JsonSubTypes.Type(value = TraceLine.LogLines.class, name = "log"),
  @JsonSubTypes.Type(value = TraceLine.Remark.class, name = "note")
})
public sealed interface TraceLine {
  int VERSION = 1;

  /** What stands for typed text. */
  String HIDDEN = "[hidden]";

  /** The id of the opening. */
  String device();

  /** A device's first line. */
  record Opening(int version, String device, long at, String simulator, String name)
      implements TraceLine {}

  /**
   * A snapshot, as its differences from the device's one before it.
   *
   * @param id counts the device's screens, from 1
   */
  record ScreenDiff(
      String device,
      int id,
      List<Part> parts,
      @Nullable Rect keyboard,
      @Nullable String systemSurface,
      boolean truncated)
      implements TraceLine {}

  /** Either {@code count} elements of the screen before, starting at {@code from}, or a new one. */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  record Part(int from, int count, @Nullable Element element) {}

  /** An element as it is drawn. Its frame is x, y, width and height. */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  record Element(
      String type,
      int depth,
      List<Double> frame,
      @Nullable String label,
      @Nullable String id,
      @Nullable String value,
      @Nullable String placeholder,
      boolean disabled,
      boolean focused,
      boolean selected) {}

  /**
   * One call, written when it has ended.
   *
   * @param arguments those of the operation, with {@code [secret]} for each secret
   * @param source the caller's lines, innermost first, or the flow's line
   * @param step the title of the flow's step
   * @param dispatched null for a read that did not fail
   * @param evidence how the outcome became known where a reply was lost
   * @param screens the ids of the snapshots that it took; of a long wait, the first and the last
   * @param strokes where fingers went: for each, x and y of its start, and of its end if it moved
   * @param screenshot a PNG, if the call took one
   */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record TracedCall(
      String device,
      long at,
      long millis,
      String name,
      boolean mutating,
      @Nullable String app,
      JsonNode arguments,
      List<String> source,
      @Nullable String step,
      @Nullable Dispatched dispatched,
      boolean replayed,
      @Nullable CallError error,
      List<String> evidence,
      List<String> warnings,
      List<Attempt> attempts,
      List<String> restarts,
      List<Integer> screens,
      @Nullable Element element,
      List<List<Double>> strokes,
      @Nullable String screenshot)
      implements TraceLine {}

  /** What a call threw. {@code row} is the contract's row for its verdict. */
  record CallError(String message, String code, String reason, String row) {}

  /**
   * Lines of the {@code runner}'s log since the last such line, or of the {@code app}'s at a time.
   */
  record LogLines(String device, String of, long at, List<String> lines) implements TraceLine {}

  /**
   * Something that is no call, such as the failure of a test.
   *
   * @param kind {@code failure}, {@code crash} or {@code info}
   */
  record Remark(String device, long at, String kind, String title, String text, List<String> source)
      implements TraceLine {}
}
