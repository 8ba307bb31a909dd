package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import java.util.Locale;

/** What the program got for a request: a runner's whole reply, or none. */
public sealed interface TapeOutcome {

  /** A runner envelope, with the HTTP status that carried it. */
  record Reply(int http, JsonNode body) implements TapeOutcome {
    /** A failure that the proxy reports in the runner's envelope. */
    public static Reply error(int http, String code, String message) {
      ObjectNode body = Json.object().put("ok", false);
      body.putObject("error").put("code", code).put("message", message);
      return new Reply(http, body);
    }

    /** A success that carries no data. */
    public static Reply empty() {
      ObjectNode body = Json.object().put("ok", true);
      body.putObject("data");
      return new Reply(200, body);
    }

    public boolean ok() {
      return body.path("ok").asBoolean();
    }

    public JsonNode data() {
      return body.path("data");
    }

    /** The error's code; empty for a success, or for an error without one. */
    public String code() {
      return body.path("error").path("code").asText("");
    }
  }

  /** No reply reached the program. */
  record Fault(Cause cause, String detail) implements TapeOutcome {}

  /** Why no reply reached the program. */
  enum Cause {
    /** The target took no byte of the request. */
    REFUSED,
    /** The target may have taken the request, and gave no whole reply. */
    LOST,
    /** The program hung up first. The target may have taken the request. */
    ABANDONED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
