package dev.truetap.stub.internal.fault;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.stub.internal.device.CommandNames;
import dev.truetap.stub.internal.fault.Fault.Action;
import dev.truetap.stub.internal.fault.Fault.Phase;
import dev.truetap.stub.internal.fault.Fault.Scope;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import dev.truetap.stub.internal.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one line of a fault script, and refuses a fault that could never do what it says. */
public final class FaultReader {
  private static final int VERSION = 1;
  private static final List<String> GROUPS = List.of("*", "all", "read", "mutating");
  private static final List<String> XCODEBUILD =
      List.of("build-for-testing", "test-without-building");
  private static final List<String> SIMCTL =
      List.of(
          "list",
          "boot",
          "bootstatus",
          "shutdown",
          "spawn",
          "launch",
          "terminate",
          "install",
          "uninstall",
          "openurl",
          "get_app_container",
          "privacy",
          "keychain",
          "location",
          "addmedia",
          "listapps",
          "ui",
          "status_bar",
          "push",
          "pbpaste",
          "getenv",
          "io",
          "erase");

  private static final int MAX_BUTTONS = 8;

  /**
   * The actions that have a meaning for some commands alone, so that no other may use them up. The
   * first command is the default.
   */
  private static final Map<Action, List<String>> ONLY_FOR =
      Map.of(
          Action.FAIL_STEP, List.of("sequence"),
          Action.UNCONFIRMED, List.of("type"),
          Action.FALLBACK, List.of("tap", "longPress", "sequence", "gesture", "scroll", "alert"),
          Action.MUTED, List.of("tap", "drag", "sequence"),
          Action.CONFIRM, List.of("openurl"),
          Action.VERSION, List.of(Fault.VERSION_QUERY),
          Action.SLOW_BOOT, List.of(Fault.BOOTING));

  private FaultReader() {}

  /** Null for a line that is blank, a comment, or only a version. */
  public static @Nullable Fault read(int line, String text) {
    String json = (text.startsWith("\uFEFF") ? " " + text.substring(1) : text).stripTrailing();
    if (json.isBlank() || json.strip().startsWith("#") || json.strip().startsWith("//")) {
      return null;
    }
    Fields fault = parse(json);
    if (fault.has("version")) {
      fault.requireVersion(VERSION);
    }
    return fault.names().equals(List.of("version")) ? null : fault(line, fault);
  }

  private static Fields parse(String json) {
    if (json.indexOf('\0') >= 0 || json.indexOf('\uFFFD') >= 0) {
      throw new BadInputException("not UTF-8; save the file as UTF-8");
    }
    try {
      return Fields.parse(json.getBytes(StandardCharsets.UTF_8));
    } catch (BadInputException e) {
      throw new BadInputException(
          String.valueOf(e.getMessage()).replaceFirst("^line 1, ", "")
              + " (a fault is one JSON object on one line)");
    }
  }

  private static Fault fault(int line, Fields fault) {
    fault.only(
        "version",
        "tool",
        "command",
        "phase",
        "action",
        "times",
        "skip",
        "millis",
        "code",
        "message",
        "status",
        "body",
        "repeat",
        "step",
        "journal",
        "log",
        "refuseAfter",
        "landed",
        "exitAfterMs",
        "title",
        "buttons");
    String tool = fault.oneOf("tool", "", List.of("simctl", "xcodebuild"));
    Action action = action(fault, tool);
    if (List.of(Action.DELAY, Action.LATE, Action.BUSY, Action.SLOW_BOOT).contains(action)) {
      fault.require("millis");
    }
    if (action == Action.VERSION && !fault.text("body").matches("[0-9][0-9.]{0,15}")) {
      throw fault.bad("body", "must be a version, such as \"15.4\"");
    }
    if (fault.has("exitAfterMs") && (!tool.isEmpty() || action.scope() == Scope.IMMEDIATE)) {
      throw fault.bad("exitAfterMs", "is only for a fault that strikes a request");
    }
    boolean prompt = action == Action.PROMPT || action == Action.PROMPT_NOW;
    String body =
        fault.raw("body").isContainerNode()
            ? new String(Json.bytes(fault.raw("body")), StandardCharsets.UTF_8)
            : fault.scalar("body", action == Action.GARBAGE ? "<html>not a runner</html>" : "");
    boolean http = tool.isEmpty();
    return new Fault(
        line,
        tool,
        command(fault, tool, action),
        phase(fault, action),
        action,
        fault.whole("times", 1, -1, Integer.MAX_VALUE),
        fault.whole("skip", 0, 0, Integer.MAX_VALUE),
        fault.millis("millis", -1),
        fault.text("code", ""),
        fault.text("message", prompt ? "" : "scripted fault on line " + line),
        (int) fault.whole("status", 0, http ? 100 : 1, http ? 599 : 255),
        body,
        fault.whole("repeat", 1, 1, Integer.MAX_VALUE),
        action == Action.DATA ? data(fault, body) : Json.object(),
        (int) fault.whole("step", 0, 0, 19),
        fault.oneOf("journal", "", List.of("noReply", "evict", "forget")),
        fault.flag("log", true),
        fault.flag("refuseAfter", false),
        fault.flag("landed", false),
        fault.millis("exitAfterMs", -1),
        fault.text("title", "Allow notifications?"),
        buttons(fault));
  }

  private static List<String> buttons(Fields fault) {
    List<String> buttons =
        fault.has("buttons") ? fault.texts("buttons") : List.of("Don’t Allow", "Allow");
    if (buttons.isEmpty() || buttons.size() > MAX_BUTTONS) {
      throw fault.bad("buttons", "must hold 1 to " + MAX_BUTTONS + " labels");
    }
    return buttons;
  }

  private static String command(Fields fault, String tool, Action action) {
    List<String> names = new ArrayList<>(GROUPS);
    List<String> only = ONLY_FOR.get(action);
    if (only != null) {
      names.remove("read");
      names.addAll(0, only);
      String named = fault.oneOf("command", "*", names);
      return only.contains(named) ? named : only.get(0);
    }
    if (!tool.isEmpty()) {
      names.remove("read");
      names.addAll(tool.equals("simctl") ? SIMCTL : XCODEBUILD);
    } else {
      names.addAll(CommandNames.READS);
      names.addAll(CommandNames.OTHERS);
      names.addAll(CommandNames.ROLES);
    }
    return fault.oneOf("command", "*", names);
  }

  private static Action action(Fields fault, String tool) {
    if (!fault.has("journal") && !fault.has("log") && !fault.has("refuseAfter")) {
      fault.require("action");
    }
    Map<String, Action> actions = new LinkedHashMap<>();
    for (Action action : Action.values()) {
      boolean fitsTool =
          switch (action) {
            case EXIT, HANG, DELAY -> true;
            case CONFIRM, SLOW_BOOT -> tool.equals("simctl");
            case VERSION -> tool.equals("xcodebuild");
            default -> false;
          };
      if (tool.isEmpty() ? action.scope() != Scope.TOOL : fitsTool) {
        actions.putIfAbsent(Fault.word(action), action);
      }
    }
    Action action = actions.get(fault.oneOf("action", "pass", actions.keySet()));
    if (action == null) {
      throw fault.bad("action", "is required");
    }
    if (fault.has("command") || fault.has("phase")) {
      return action;
    }
    // Aimed at no request, "reset" is about the app, and a prompt shows at once.
    return switch (action) {
      case RESET -> Action.RESET_APP;
      case PROMPT -> Action.PROMPT_NOW;
      default -> action;
    };
  }

  private static Phase phase(Fields fault, Action action) {
    Map<String, Phase> phases = new LinkedHashMap<>();
    for (Phase phase : Phase.values()) {
      phases.put(Fault.word(phase), phase);
    }
    boolean needsEffect =
        action.scope() == Scope.ANSWER && action != Action.ERROR && action != Action.PROMPT;
    Phase phase =
        phases.getOrDefault(
            fault.oneOf("phase", "", phases.keySet()),
            needsEffect ? Phase.AFTER_EFFECT : Phase.BEFORE_ACCEPT);
    if (action == Action.LATE && phase != Phase.BEFORE_ACCEPT) {
      throw fault.bad("phase", "late puts off accepting, so it must be beforeAccept");
    }
    return phase;
  }

  private static JsonNode data(Fields fault, String body) {
    fault.require("body");
    try {
      return Json.parse(body.getBytes(StandardCharsets.UTF_8));
    } catch (BadInputException e) {
      throw fault.bad("body", String.valueOf(e.getMessage()));
    }
  }
}
