package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;

/**
 * The JSON of each kind of line. A decoder throws {@link IllegalArgumentException}, saying what is
 * wrong, and ignores fields that it does not know.
 */
final class TapeLineCodec {
  static final String FORMAT = "truetap-tape";
  static final int VERSION = 1;

  private TapeLineCodec() {}

  static JsonNode encode(Tape.Header header) {
    ObjectNode json = Json.object().put("format", FORMAT).put("version", VERSION);
    json.put("masked", header.masked()).put("simctl", header.simctl());
    return header.app() == null ? json : json.put("app", header.app());
  }

  static JsonNode encode(TapeExchange exchange) {
    ObjectNode json = Json.object().put("atMs", exchange.atMs()).put("tookMs", exchange.tookMs());
    json.set("request", exchange.request().json());
    if (exchange.outcome() instanceof TapeOutcome.Fault fault) {
      return json.put("fault", fault.cause().word()).put("detail", fault.detail());
    }
    TapeOutcome.Reply reply = (TapeOutcome.Reply) exchange.outcome();
    return json.put("http", reply.http()).set("reply", reply.body());
  }

  static JsonNode encode(Ending ending) {
    return Json.object().set("end", ending.json());
  }

  static boolean isHeader(JsonNode json) {
    return json.path("format").asText().equals(FORMAT);
  }

  static Tape.Header header(JsonNode json) {
    require(json.path("version").isInt() && json.path("version").asInt() > 0, "it has no version");
    require(json.path("masked").isBoolean(), "\"masked\" must be true or false");
    return new Tape.Header(
        json.path("masked").asBoolean(),
        json.path("app").textValue(),
        json.path("simctl").asBoolean());
  }

  static Ending ending(JsonNode json) {
    JsonNode end = json.path("end");
    if (end.path("timedOut").asBoolean()) {
      return Ending.TIMED_OUT;
    }
    require(end.path("exit").isInt(), "\"end\" needs an \"exit\" status or \"timedOut\"");
    return new Ending(end.path("exit").asInt());
  }

  static TapeExchange exchange(JsonNode json) {
    require(TapeRequest.isOne(json.path("request")), "it has no \"request\" with a \"command\"");
    require(json.has("reply") != json.has("fault"), "it needs either a \"reply\" or a \"fault\"");
    return new TapeExchange(
        millis(json, "atMs"),
        millis(json, "tookMs"),
        new TapeRequest(json.path("request")),
        json.has("reply") ? reply(json) : fault(json));
  }

  private static long millis(JsonNode json, String name) {
    JsonNode value = json.path(name);
    require(
        value.isMissingNode() || (value.isNumber() && value.asLong() >= 0),
        "\"" + name + "\" must be a number of milliseconds");
    return value.asLong();
  }

  private static TapeOutcome reply(JsonNode json) {
    require(json.path("reply").path("ok").isBoolean(), "its \"reply\" has no \"ok\"");
    int http = json.has("http") ? json.path("http").intValue() : 200;
    require(http >= 200 && http <= 599, "\"http\" must be a status from 200 to 599");
    return new TapeOutcome.Reply(http, json.path("reply"));
  }

  private static TapeOutcome fault(JsonNode json) {
    for (TapeOutcome.Cause cause : TapeOutcome.Cause.values()) {
      if (cause.word().equals(json.path("fault").asText())) {
        return new TapeOutcome.Fault(cause, json.path("detail").asText(""));
      }
    }
    throw new IllegalArgumentException("\"fault\" must be refused, lost or abandoned");
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
