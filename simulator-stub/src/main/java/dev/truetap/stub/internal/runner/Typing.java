package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.Node;
import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.app.RunningApp;
import dev.truetap.stub.internal.app.Screen;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.fault.Fault;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that use the keyboard. */
final class Typing {
  /** The most that the runner replaces in one command while snapshots are degraded. */
  private static final int MAX_DEGRADED_CHARACTERS = 128;

  private final Simulator device;
  private final Touchscreen touchscreen;

  Typing(Simulator device, Touchscreen touchscreen) {
    this.device = device;
    this.touchscreen = touchscreen;
  }

  ObjectNode type(Command command, FaultPlan faults) {
    command.require("text");
    String text = command.fields().text("text");
    ObjectNode data =
        device.change(
            command.id(),
            () ->
                command.hasPoint()
                    ? typeAtPoint(command, text, faults)
                    : typeAtFocus(command, text, faults));
    Pause.millis(command.number("delayMs") * Math.max(0, length(text) - 1));
    return data;
  }

  /**
   * On iOS the runner never learns which field has the focus, so it can clear and check nothing.
   */
  private ObjectNode typeAtFocus(Command command, String text, FaultPlan faults) {
    if (replaces(command)) {
      throw new RefusalException("", "no focused text input to clear");
    }
    ObjectNode data = Reply.message("typed");
    if (text.isEmpty()) {
      return data;
    }
    Screen screen = device.screen();
    if (screen.keyboard() == null) {
      throw notFocused();
    }
    Node field = screen.focused();
    if (field != null) {
      String before = device.front().read(field);
      send(field, text);
      doubtIfScripted(data, command, field, before, faults);
    }
    return data.put("textEntryRoute", "synthesized-first-responder");
  }

  private ObjectNode typeAtPoint(Command command, String text, FaultPlan faults) {
    boolean degraded = replaces(command) && device.snapshotsDegraded();
    Node field = focus(command, degraded);
    RunningApp app = device.front();
    String before = app.read(field);
    ObjectNode data = Reply.message("typed");
    data.setAll(Gestures.at(field.rect().midX(), field.rect().midY(), device.display()));
    data.put(
        "textEntryRoute", degraded ? "synthesized-first-responder-replacement" : "xctest-element");
    if (degraded && length(text) > MAX_DEGRADED_CHARACTERS) {
      throw new RefusalException(
          "TEXT_INPUT_SYNTHESIS_BUDGET_EXCEEDED", "the text is too long for one command");
    }
    if (replaces(command)) {
      replace(field, text, degraded);
    } else {
      send(field, text);
    }
    if (command.fields().text("textEntryMode", "").equals("append") && !text.isEmpty()) {
      repair(field, before + text, data);
    }
    doubtIfScripted(data, command, field, before, faults);
    return data;
  }

  /**
   * Taps the centre of the field whose frame holds the point, whatever covers it, or else the point
   * itself. Only while snapshots are degraded does the runner make sure of a field first.
   */
  private Node focus(Command command, boolean degraded) {
    Node aimed = fieldAt(device.screen(), command.number("x"), command.number("y"));
    if (degraded && aimed == null) {
      throw new RefusalException("NO_TEXT_INPUT_AT_POINT", "there is no text input at that point");
    }
    double x = aimed == null || degraded ? command.number("x") : aimed.rect().midX();
    double y = aimed == null || degraded ? command.number("y") : aimed.rect().midY();
    if (degraded) {
      tapToFocus(x, y);
    } else {
      touchscreen.throughXcTest(FaultPlan.NONE, () -> tapToFocus(x, y));
    }
    Screen screen = device.screen();
    Node field = fieldAt(screen, x, y);
    if (field == null) {
      throw replaces(command)
          ? new RefusalException("", "no text input at that point to clear")
          : notFocused();
    }
    if (!field.equals(screen.focused())) {
      throw replaces(command)
          ? mismatch()
          : new RefusalException("XCTEST_RECORDED_FAILURE", "the field does not have the focus");
    }
    return field;
  }

  private static @Nullable Node fieldAt(Screen screen, double x, double y) {
    return screen.fieldsAt(x, y).stream().filter(Node::acceptsText).findFirst().orElse(null);
  }

  /** A tap that reaches a field is part of the typing. One that hits anything else is recorded. */
  private void tapToFocus(double x, double y) {
    Node hit = device.screen().hit(x, y);
    if (hit != null && hit.acceptsText()) {
      device.front().tap(hit);
    } else {
      touchscreen.touch("tap", x, y);
    }
  }

  private void replace(Node field, String text, boolean degraded) {
    RunningApp app = device.front();
    if (!degraded && !app.read(field).isEmpty()) {
      // To put the caret at the end. Apps often keep a button there.
      Rect frame = field.rect();
      tapToFocus(frame.x() + Math.max(2, frame.width() - 4), frame.midY());
    }
    app.clear(field);
    send(field, text);
    // A return key may have sent the text away, so the runner does not judge what is left.
    if (!field.isSecure() && !text.endsWith("\n") && !app.read(field).equals(text)) {
      throw degraded
          ? new RefusalException("TEXT_INPUT_COMMIT_NOT_OBSERVED", "the text was not read back")
          : mismatch();
    }
  }

  /** Under {@code append} the runner retypes what seems lost, which sends a chat message twice. */
  private void repair(Node field, String expected, ObjectNode data) {
    RunningApp app = device.front();
    if (field.isSecure() || holds(field, expected)) {
      return;
    }
    int missing = length(expected) - length(app.read(field));
    boolean lost =
        app.read(field).isEmpty() || (missing > 0 && missing <= Math.max(2, length(expected) / 4));
    if (lost && !field.id().isEmpty()) {
      app.clear(field);
      send(field, expected);
      data.put("message", "typed after repair");
    }
    if (!holds(field, expected)) {
      throw mismatch();
    }
  }

  private boolean holds(Node field, String expected) {
    String held = device.front().read(field);
    return expected.startsWith(held)
        && expected.substring(held.length()).chars().allMatch(key -> key == '\n');
  }

  /** The real runner answers so when the app has reformatted the text, which no stub app does. */
  private void doubtIfScripted(
      ObjectNode data, Command command, Node field, String before, FaultPlan faults) {
    if (faults.strike(Fault.Action.UNCONFIRMED) == null) {
      return;
    }
    data.put("verification", "unconfirmed")
        .put("requested", command.fields().text("text"))
        .put("before", before)
        .put("after", device.front().read(field));
    data.putObject("target")
        .put("resourceId", field.id().isEmpty() ? null : field.id())
        .put("className", field.type())
        .put("packageName", command.bundleId())
        .set("rect", field.rect().toJson());
  }

  private void send(Node field, String text) {
    ObjectNode effect = device.record("type", field.id());
    if (field.isSecure()) {
      effect.put("sha256", sha256(text));
    } else {
      effect.put("text", text);
    }
    device.front().type(field, text);
  }

  /** The same code comes for a keyboard with no such key, and for one that stays after the tap. */
  ObjectNode dismissKeyboard() {
    Screen screen = device.screen();
    boolean visible = screen.keyboard() != null;
    Node key = screen.dismissKey();
    if (!visible || key != null) {
      device.record("keyboardDismiss", key == null ? "" : key.id());
    }
    if (visible && key != null) {
      device.front().tap(key);
    }
    if (device.screen().keyboard() != null) {
      throw new RefusalException(
          "UNSUPPORTED_OPERATION", "this keyboard has no key that dismisses it");
    }
    ObjectNode data =
        Reply.message("keyboardDismiss")
            .put("wasVisible", visible)
            .put("dismissed", visible)
            .put("visible", false);
    return visible ? data.put("keyboardDismissMechanism", "dismissKey") : data;
  }

  /** With nothing in focus, the runner taps the screen's field if there is just one. */
  ObjectNode pressReturn() {
    Screen screen = device.screen();
    boolean visible = screen.keyboard() != null;
    List<Node> fields = screen.root().flatten().stream().filter(Node::isField).toList();
    touchscreen.throughXcTest(
        FaultPlan.NONE,
        () -> {
          if (device.screen().focused() == null && fields.size() == 1) {
            tapToFocus(fields.get(0).rect().midX(), fields.get(0).rect().midY());
          }
        });
    Node field = device.screen().focused();
    if (field == null) {
      throw new RefusalException("UNSUPPORTED_OPERATION", "there is no return key to press");
    }
    device.record("keyboardReturn", field.id());
    device.front().pressReturn(field);
    return Reply.message("keyboardReturn")
        .put("wasVisible", visible)
        .put("visible", device.screen().keyboard() != null);
  }

  private static boolean replaces(Command command) {
    return command.fields().text("textEntryMode", "").equals("replace");
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static RefusalException notFocused() {
    return new RefusalException("TEXT_INPUT_NOT_FOCUSED", "no text input has the focus");
  }

  private static RefusalException mismatch() {
    return new RefusalException("TEXT_ENTRY_MISMATCH", "the field does not hold the text");
  }

  private static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
