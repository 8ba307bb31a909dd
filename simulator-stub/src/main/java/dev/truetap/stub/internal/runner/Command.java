package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.stub.internal.device.CommandNames;
import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The body of a request. As in the real runner, a field of the wrong type spoils the whole command,
 * and an unknown field is ignored.
 *
 * @param problem why the runner cannot decode it, or empty
 */
record Command(String name, String id, Fields fields, String problem) {
  private static final List<String> TEXTS =
      List.of(
          "commandId",
          "statusCommandId",
          "appBundleId",
          "text",
          "selectorKey",
          "selectorValue",
          "textEntryMode",
          "action",
          "direction",
          "orientation",
          "outPath",
          "scope",
          "button",
          "remoteButton",
          "preferredBackend");
  private static final List<String> NUMBERS =
      List.of("x", "y", "x2", "y2", "durationMs", "timeoutMs", "amount", "pixels", "pauseMs");
  private static final List<String> INTEGERS = List.of("delayMs", "fps", "depth");
  private static final List<String> FLAGS =
      List.of(
          "interactiveOnly",
          "observeOnly",
          "raw",
          "inlineScreenshot",
          "synthesized",
          "allowNonHittableCoordinateFallback",
          "customActions",
          "fullscreen");

  static Command parse(byte[] body) {
    Fields fields;
    try {
      StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(body));
      fields = Fields.parse(body);
    } catch (CharacterCodingException | BadInputException e) {
      // The parser's own message would quote the body, which may be secret.
      return new Command(
          "", "", Fields.parse(new byte[] {'{', '}'}), "the body is not a JSON object in UTF-8");
    }
    String name = fields.raw("command").asText("");
    String id = fields.raw("commandId").asText("").strip();
    try {
      check(fields);
      return new Command(name, id, fields, "");
    } catch (BadInputException e) {
      return new Command(name, id, fields, String.valueOf(e.getMessage()));
    }
  }

  private static void check(Fields fields) {
    String name = fields.text("command");
    if (!CommandNames.READS.contains(name) && !CommandNames.OTHERS.contains(name)) {
      throw fields.bad("command", "no command is named \"" + name + "\"");
    }
    checkTypes(fields);
    fields.oneOf("scrollReleaseBehavior", "", List.of("controlled", "inertial"));
    for (Fields step : fields.objects("steps")) {
      step.text("kind");
      checkTypes(step);
    }
    if (fields.has("gesturePlan")) {
      checkPlan(fields.object("gesturePlan"));
    }
  }

  private static void checkTypes(Fields fields) {
    for (String field : fields.names()) {
      if (TEXTS.contains(field)) {
        fields.text(field, "");
      } else if (NUMBERS.contains(field)) {
        fields.number(field, 0);
      } else if (INTEGERS.contains(field)) {
        fields.whole(field, 0, Integer.MIN_VALUE, Integer.MAX_VALUE);
      } else if (FLAGS.contains(field)) {
        fields.flag(field, false);
      }
    }
  }

  private static void checkPlan(Fields plan) {
    plan.text("topology");
    plan.text("intent");
    plan.text("executionProfile", "");
    plan.require("pointers");
    requireNumbers(plan, "durationMs");
    requireNumbers(plan.object("viewport"), "x", "y", "width", "height");
    for (Fields pointer : plan.objects("pointers")) {
      requireNumbers(pointer, "pointerId");
      for (Fields sample : pointer.objects("samples")) {
        requireNumbers(sample, "offsetMs");
        requireNumbers(sample.object("point"), "x", "y");
      }
    }
  }

  private static void requireNumbers(Fields fields, String... names) {
    for (String field : names) {
      fields.require(field);
      fields.number(field, 0);
    }
  }

  /** Its name in faults and in the record of arrivals: see {@link CommandNames#ROLES}. */
  String role() {
    String role = fields.raw("truetapRole").asText("");
    return CommandNames.ROLES.contains(role) ? role : name;
  }

  boolean is(String other) {
    return name.equals(other);
  }

  /** Whether it is answered at once, without the queue or the journal. */
  boolean isInline() {
    return !problem.isEmpty() || is("status") || is("uptime");
  }

  boolean isReadOnly() {
    if (is("alert")) {
      return fields.raw("action").asText("get").equalsIgnoreCase("get");
    }
    return CommandNames.READS.contains(name);
  }

  /** A fault in one way of touching waits for a request that touches in that way. */
  boolean canMeet(Fault fault) {
    return switch (fault.action()) {
      case FALLBACK -> isSynthesized(fault.step());
      case MUTED -> !isSynthesized(fault.step());
      case BUSY, PROMPT -> !isInline();
      default -> true;
    };
  }

  /** Whether the runner posts the touch itself. {@code step} counts only in a sequence. */
  boolean isSynthesized(int step) {
    JsonNode touch = fields.raw("steps").path(step);
    return switch (name) {
      case "tap" -> fields.raw("synthesized").asBoolean();
      case "sequence" ->
          touch.path("kind").asText().equals("longPress")
              || (touch.path("kind").asText().equals("tap")
                  && touch.path("synthesized").asBoolean());
      case "alert" -> !isReadOnly();
      case "longPress", "scroll", "gesture" -> true;
      default -> false;
    };
  }

  /** Only such a tap is taken to a system prompt, and may go without an app's name. */
  boolean isPointTap() {
    return is("tap") && hasPoint() && !fields.has("selectorKey") && !fields.has("text");
  }

  String bundleId() {
    return fields.text("appBundleId", "").strip();
  }

  boolean hasPoint() {
    return fields.has("x") && fields.has("y");
  }

  /** Fails the command, with no code as in the real runner, unless all these fields are there. */
  void require(String... names) {
    for (String field : names) {
      if (!fields.has(field)) {
        throw new RefusalException("", name + " requires " + String.join(" and ", names));
      }
    }
  }

  double number(String field) {
    return fields.number(field, 0);
  }
}
