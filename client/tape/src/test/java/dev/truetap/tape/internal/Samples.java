package dev.truetap.tape.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Exchange;
import dev.truetap.tape.internal.format.Outcome;
import dev.truetap.tape.internal.format.Request;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.format.Wire;
import java.nio.file.Path;
import java.util.UUID;

/** Short ways to write requests, replies and tapes. JSON is written with single quotes. */
public final class Samples {
  public static final Outcome OK = ok("{}");
  public static final Outcome LOST = new Outcome.Fault(Outcome.Cause.LOST, "reset");
  public static final Outcome REFUSED = new Outcome.Fault(Outcome.Cause.REFUSED, "refused");

  private Samples() {}

  public static JsonNode json(String text) {
    return Wire.parse(text.replace('\'', '"').getBytes(UTF_8)).orElseThrow();
  }

  /** A request with a fresh command id. */
  public static Request request(String fields) {
    return new Request(((ObjectNode) json(fields)).put("commandId", UUID.randomUUID().toString()));
  }

  public static Request tap(String id) {
    return request("{'command':'tap','selectorKey':'id','selectorValue':'" + id + "'}");
  }

  public static Request type(String text) {
    Request request = request("{'command':'type'}");
    ((ObjectNode) request.json()).put("text", text);
    return request;
  }

  public static Request snapshot() {
    return request("{'command':'snapshot'}");
  }

  public static Request uptime() {
    return request("{'command':'uptime'}");
  }

  public static Request status(Request about) {
    return request("{'command':'status','statusCommandId':'" + about.subjectId() + "'}");
  }

  public static Outcome.Reply ok(String data) {
    return new Outcome.Reply(200, json("{'ok':true,'data':" + data + "}"));
  }

  public static Outcome error(String code) {
    return Outcome.Reply.error(200, code, "It failed.");
  }

  /** A snapshot of one text. */
  public static Outcome screen(String label) {
    return node("label", label);
  }

  public static Outcome node(String field, String text) {
    Outcome.Reply reply = ok("{'nodes':[{'index':0,'type':'StaticText'}]}");
    ((ObjectNode) reply.data().at("/nodes/0")).put(field, text);
    return reply;
  }

  public static Outcome journal(String state) {
    return ok("{'lifecycleState':'" + state + "'}");
  }

  public static Outcome completedWith(Outcome reply) {
    Outcome.Reply status = ok("{'lifecycleState':'completed'}");
    ((ObjectNode) status.data())
        .put("lifecycleResponseJson", Json.text(((Outcome.Reply) reply).body()));
    return status;
  }

  /** The string at a JSON pointer into a reply. */
  public static String at(Outcome outcome, String pointer) {
    return ((Outcome.Reply) outcome).body().at(pointer).asText();
  }

  public static String label(Outcome outcome) {
    return at(outcome, "/data/nodes/0/label");
  }

  public static Exchange step(Request request, Outcome outcome) {
    return new Exchange(0, 0, request, outcome);
  }

  public static Tape tape(Path folder, int exit, Exchange... steps) {
    Path path = folder.resolve(UUID.randomUUID() + ".tape");
    try (TapeWriter writer = TapeWriter.create(path, new Tape.Header(true, null, false))) {
      for (Exchange step : steps) {
        writer.append(step);
      }
      writer.end(new Ending(exit));
    }
    return Tape.open(path);
  }
}
