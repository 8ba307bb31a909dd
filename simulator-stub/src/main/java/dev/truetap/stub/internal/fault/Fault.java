package dev.truetap.stub.internal.fault;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.stub.internal.device.CommandNames;
import dev.truetap.stub.internal.device.Simulator;
import java.util.List;
import java.util.Locale;

/**
 * One line of a fault script.
 *
 * @param tool {@code simctl}, {@code xcodebuild}, or empty for the runner
 * @param times how often it fires; -1 is always
 * @param millis -1 if not given
 * @param status 0 if not given
 * @param data what the action {@code data} answers with
 * @param landed whether a touch that reported trouble reached the app all the same
 * @param exitAfterMs how long the runner lives on once this fault has fired; -1 if it does not end
 * @param title the title of the system prompt that the action {@code prompt} raises
 */
public record Fault(
    int line,
    String tool,
    String command,
    Phase phase,
    Action action,
    long times,
    long skip,
    long millis,
    String code,
    String message,
    int status,
    String body,
    long repeat,
    JsonNode data,
    int step,
    String journal,
    boolean log,
    boolean refuseAfter,
    boolean landed,
    long exitAfterMs,
    String title,
    List<String> buttons) {

  /** The command under which {@code xcodebuild -version} looks for a fault. No group covers it. */
  static final String VERSION_QUERY = "version";

  /** The command under which any tool that boots a simulator looks for one. No group covers it. */
  static final String BOOTING = "slowBoot";

  /** The points in the life of a request, in order. */
  public enum Phase {
    BEFORE_ACCEPT,
    AFTER_ACCEPT,
    AFTER_EFFECT,
    MID_REPLY
  }

  /** Who carries an action out. */
  public enum Scope {
    /** Spoils the connection, so that no true reply follows. */
    NETWORK,
    /** Stops the whole runner. */
    PROCESS,
    /** Changes the answer, before the journal sees it. */
    ANSWER,
    /** Lets the request go on. */
    PASSING,
    /** Needs no request. */
    IMMEDIATE,
    /** Belongs to xcrun and xcodebuild alone. */
    TOOL
  }

  /** What a fault does. */
  public enum Action {
    CLOSE(Scope.NETWORK),
    RESET(Scope.NETWORK),
    HANG(Scope.NETWORK),
    DRIP(Scope.NETWORK),
    GARBAGE(Scope.NETWORK),
    HTTP(Scope.NETWORK),
    LATE(Scope.NETWORK),
    DIE(Scope.PROCESS),
    FREEZE(Scope.PROCESS),
    ERROR(Scope.ANSWER),
    FATAL(Scope.ANSWER),
    DATA(Scope.ANSWER),
    UNCONFIRMED(Scope.ANSWER),
    FAIL_STEP(Scope.ANSWER),
    FALLBACK(Scope.ANSWER),
    MUTED(Scope.ANSWER),
    BUSY(Scope.ANSWER),
    PROMPT(Scope.ANSWER),
    DELAY(Scope.PASSING),
    PASS(Scope.PASSING),
    CLEAR(Scope.IMMEDIATE),
    BLOCK_DIRECT(Scope.IMMEDIATE),
    DROP_IDLE(Scope.IMMEDIATE),
    RESET_APP(Scope.IMMEDIATE),
    PROMPT_NOW(Scope.IMMEDIATE),
    DEGRADE(Scope.IMMEDIATE),
    EXIT(Scope.TOOL),
    CONFIRM(Scope.TOOL),
    VERSION(Scope.TOOL),
    SLOW_BOOT(Scope.TOOL);

    private final Scope scope;

    Action(Scope scope) {
      this.scope = scope;
    }

    public Scope scope() {
      return scope;
    }
  }

  /** A phase or an action as scripts spell it: {@code FAIL_STEP} is {@code failStep}. */
  public static String word(Enum<?> constant) {
    if (constant == Action.RESET_APP) {
      return "reset";
    }
    if (constant == Action.PROMPT_NOW) {
      return "prompt";
    }
    String[] parts = constant.name().split("_", 2);
    String first = parts[0].toLowerCase(Locale.ROOT);
    return parts.length == 1
        ? first
        : first + parts[1].charAt(0) + parts[1].substring(1).toLowerCase(Locale.ROOT);
  }

  public boolean isBeforeEffect() {
    return phase == Phase.BEFORE_ACCEPT || phase == Phase.AFTER_ACCEPT;
  }

  /** Whether it is a pause of the main thread, which holds up the commands behind it. */
  public boolean holdsQueue() {
    return action == Action.DELAY && phase == Phase.AFTER_ACCEPT;
  }

  /** Shows this fault's system prompt. Call it inside {@link Simulator#change}. */
  public boolean raisePromptOn(Simulator device) {
    device.raisePrompt(title, message, buttons);
    return true;
  }

  boolean isSpentAfter(long occasions) {
    return times >= 0 && occasions >= skip + times;
  }

  boolean matches(String name, boolean readOnly) {
    if (name.equals(VERSION_QUERY) || name.equals(BOOTING)) {
      return command.equals(name);
    }
    boolean probe =
        name.equals("status") || name.equals("uptime") || CommandNames.ROLES.contains(name);
    return switch (command) {
      case "all" -> true;
      case "*" -> !probe;
      case "read" -> readOnly && !probe;
      case "mutating" -> !readOnly && !probe;
      default -> command.equals(name);
    };
  }
}
