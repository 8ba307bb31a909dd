package dev.truetap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.text.WireNames;
import java.util.List;

/**
 * A fault for {@link StubSimulator#inject}. The stub's manual lists the actions and their options.
 *
 * <pre>{@code
 * stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close"));
 * stub.inject(StubFault.on("mutating", StubFault.Phase.BEFORE_ACCEPT, "error").with("code", "RUNNER_BUSY").times(2));
 * }</pre>
 *
 * @since 0.1.0
 */
public final class StubFault {
  /** When a fault strikes a command. */
  public enum Phase {
    BEFORE_ACCEPT,
    AFTER_ACCEPT,
    AFTER_EFFECT,
    MID_REPLY
  }

  private final ObjectNode line;

  private StubFault(ObjectNode line) {
    this.line = line;
  }

  /**
   * Strikes the next matching command, once.
   *
   * @param command a command's name, or {@code mutating}, {@code read}, {@code *} or {@code all}
   * @param action such as {@code close}, {@code reset}, {@code hang}, {@code drip}, {@code
   *     garbage}, {@code error} or {@code die}
   */
  public static StubFault on(String command, Phase phase, String action) {
    return of(action).with("command", command).with("phase", WireNames.camel(phase));
  }

  /**
   * An action that needs no command, such as {@code clear}, {@code reset} or {@code blockDirect}.
   */
  public static StubFault of(String action) {
    return new StubFault(Json.object().put("action", action));
  }

  /** Strikes that many times. */
  public StubFault times(int count) {
    return with("times", count);
  }

  /** Strikes every time. */
  public StubFault always() {
    return times(-1);
  }

  /** Sets an option, such as {@code code}. */
  public StubFault with(String option, String value) {
    return new StubFault(line.deepCopy().put(option, value));
  }

  /** Sets an option, such as {@code millis}. */
  public StubFault with(String option, long value) {
    return new StubFault(line.deepCopy().put(option, value));
  }

  /** Sets an option, such as {@code log}. */
  public StubFault with(String option, boolean value) {
    return new StubFault(line.deepCopy().put(option, value));
  }

  /** Sets an option, such as {@code buttons}. */
  public StubFault with(String option, List<String> values) {
    ObjectNode changed = line.deepCopy();
    values.forEach(changed.putArray(option)::add);
    return new StubFault(changed);
  }

  ObjectNode line() {
    return line;
  }

  /** The fault as its line in {@code faults.jsonl}. */
  @Override
  public String toString() {
    return Json.text(line);
  }
}
