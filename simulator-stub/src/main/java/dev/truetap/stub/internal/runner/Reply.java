package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.json.Json;

/**
 * The answer to a command.
 *
 * @param status 500 for a failure that the real runner would have thrown
 * @param payload the data, or else the error; never changed once the reply exists
 */
record Reply(int status, boolean ok, JsonNode payload) {
  static Reply of(JsonNode data) {
    return new Reply(200, true, data);
  }

  static Reply failure(int status, String code, String message) {
    ObjectNode error = Json.object();
    if (!code.isEmpty()) {
      error.put("code", code);
    }
    error.put("message", message);
    String hint = hint(code);
    return new Reply(status, false, hint.isEmpty() ? error : error.put("hint", hint));
  }

  static ObjectNode message(String text) {
    return Json.object().put("message", text);
  }

  private static String hint(String code) {
    return switch (code) {
      case "RUNNER_BUSY", "MAIN_THREAD_TIMEOUT" -> "Try again in a few seconds.";
      case "RUNNER_WEDGED" -> "Restart the runner.";
      case "APP_NOT_RUNNING" -> "Launch the app first.";
      case "COMMAND_ALREADY_FINISHED", "XCTEST_RECORDED_FAILURE" ->
          "Take a snapshot: the action may have happened.";
      default -> "";
    };
  }

  /** This reply with more data. A failure, or data that is no object, stays as it is. */
  Reply with(ObjectNode more) {
    if (ok && payload instanceof ObjectNode data) {
      return of(Json.object().<ObjectNode>setAll(data).setAll(more));
    }
    return this;
  }

  Reply without(String field) {
    if (ok && payload instanceof ObjectNode data && data.has(field)) {
      return of(data.deepCopy().without(field));
    }
    return this;
  }

  byte[] envelope() {
    return Json.bytes(Json.object().put("ok", ok).set(ok ? "data" : "error", payload));
  }
}
