package dev.truetap.tape.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.RunnerJson;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeExchange;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.format.TapeWriter;
import java.nio.file.Path;
import java.util.UUID;

/** Short ways to write requests, replies and tapes. JSON is written with single quotes. */
public final class Samples {
  public static final TapeOutcome OK = ok("{}");
  public static final TapeOutcome LOST = new TapeOutcome.Fault(TapeOutcome.Cause.LOST, "reset");
  public static final TapeOutcome REFUSED =
      new TapeOutcome.Fault(TapeOutcome.Cause.REFUSED, "refused");

  private Samples() {}

  public static JsonNode json(String text) {
    return RunnerJson.parse(text.replace('\'', '"').getBytes(UTF_8)).orElseThrow();
  }

  /** A request with a fresh command id. */
  public static TapeRequest request(String fields) {
    return new TapeRequest(
        ((ObjectNode) json(fields)).put("commandId", UUID.randomUUID().toString()));
  }

  public static TapeRequest tap(String id) {
    return request("{'command':'tap','selectorKey':'id','selectorValue':'" + id + "'}");
  }

  public static TapeRequest type(String text) {
    TapeRequest request = request("{'command':'type'}");
    ((ObjectNode) request.json()).put("text", text);
    return request;
  }

  public static TapeRequest snapshot() {
    return request("{'command':'snapshot'}");
  }

  public static TapeRequest uptime() {
    return request("{'command':'uptime'}");
  }

  public static TapeRequest status(TapeRequest about) {
    return request("{'command':'status','statusCommandId':'" + about.subjectId() + "'}");
  }

  public static TapeOutcome.Reply ok(String data) {
    return new TapeOutcome.Reply(200, json("{'ok':true,'data':" + data + "}"));
  }

  public static TapeOutcome error(String code) {
    return TapeOutcome.Reply.error(200, code, "It failed.");
  }

  /** A snapshot of one text. */
  public static TapeOutcome screen(String label) {
    return node("label", label);
  }

  public static TapeOutcome node(String field, String text) {
    TapeOutcome.Reply reply = ok("{'nodes':[{'index':0,'type':'StaticText'}]}");
    ((ObjectNode) reply.data().at("/nodes/0")).put(field, text);
    return reply;
  }

  public static TapeOutcome journal(String state) {
    return ok("{'lifecycleState':'" + state + "'}");
  }

  public static TapeOutcome completedWith(TapeOutcome reply) {
    TapeOutcome.Reply status = ok("{'lifecycleState':'completed'}");
    ((ObjectNode) status.data())
        .put("lifecycleResponseJson", Json.text(((TapeOutcome.Reply) reply).body()));
    return status;
  }

  /** The string at a JSON pointer into a reply. */
  public static String at(TapeOutcome outcome, String pointer) {
    return ((TapeOutcome.Reply) outcome).body().at(pointer).asText();
  }

  public static String label(TapeOutcome outcome) {
    return at(outcome, "/data/nodes/0/label");
  }

  public static TapeExchange step(TapeRequest request, TapeOutcome outcome) {
    return new TapeExchange(0, 0, request, outcome);
  }

  public static Tape tape(Path folder, int exit, TapeExchange... steps) {
    Path path = folder.resolve(UUID.randomUUID() + ".tape");
    try (TapeWriter writer = TapeWriter.create(path, new Tape.Header(true, null, false))) {
      for (TapeExchange step : steps) {
        writer.append(step);
      }
      writer.end(new Ending(exit));
    }
    return Tape.open(path);
  }
}
