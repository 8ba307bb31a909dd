package dev.truetap.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Traits;
import dev.truetap.internal.io.Json;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked and encoded command. It lacks only its id. */
public final class Request {
  /** The largest body that the runner accepts. */
  public static final int MAX_BYTES = 2 * 1024 * 1024;

  /** The field that {@link #optional} adds. */
  public static final String OPTIONAL = "truetapOptional";

  /** Without text, the runner journals this mutation, refuses it, and touches no app. */
  public static final String FENCE_COMMAND = "pasteboardWrite";

  /**
   * The field, {@code fence} or {@code witness}, that marks a request as part of a fence. The
   * runner ignores it. Tapes and the stub's faults tell by it that no program made the request.
   */
  public static final String ROLE = "truetapRole";

  /** The field that names the lost command for whose sake a witness is asked about. */
  public static final String WITNESS_FOR = "truetapWitnessFor";

  private static final int ID_FIELD_BYTES = "\"commandId\":\"\",".length() + 36;

  private final Traits traits;
  private final int steps;

  /** The command as the caller stated it. */
  private final byte[] stated;

  /** What is sent: the same, with the options that Truetap adds. */
  private final byte[] json;

  private final boolean throughXctest;

  private Request(Traits traits, int steps, byte[] stated, byte[] json, boolean throughXctest) {
    this.traits = traits;
    this.steps = steps;
    this.stated = stated;
    this.json = json;
    this.throughXctest = throughXctest;
  }

  /**
   * Encodes a command, adding the app if it needs one and names none. Its taps are synthesized,
   * unless their fields say otherwise.
   */
  public static Request of(String command, ObjectNode fields, @Nullable String app) {
    Traits traits = Traits.of(command, fields);
    ObjectNode body = Json.object().put("command", command);
    body.setAll(fields);
    if (traits.needsApp()) {
      JsonNode named = fields.get("appBundleId");
      if (named != null && !named.isTextual()) {
        throw Failure.badInput("appBundleId must be a string.");
      }
      body.put("appBundleId", Checks.bundleId(named == null ? app : named.textValue()));
    }
    byte[] stated = Json.bytes(body);
    byte[] json = stated;
    if (command.equals("tap") || traits.sequence()) {
      body = body.deepCopy();
      touches(body).stream()
          .filter(touch -> isTap(touch) && !touch.has("synthesized"))
          .forEach(touch -> ((ObjectNode) touch).put("synthesized", true));
      json = Json.bytes(body);
    }
    int size = json.length + ID_FIELD_BYTES;
    if (size > MAX_BYTES) {
      throw Failure.badInput(
          "The " + command + " request has " + size + " bytes, over the runner's limit of 2 MiB.");
    }
    return new Request(traits, fields.path("steps").size(), stated, json, throughXctest(body));
  }

  /** The steps of a sequence, or else the command itself. */
  private static List<JsonNode> touches(JsonNode body) {
    return body.has("steps") ? body.get("steps").valueStream().toList() : List.of(body);
  }

  private static String kind(JsonNode touch) {
    return touch.path(touch.has("kind") ? "kind" : "command").asText();
  }

  private static boolean isTap(JsonNode touch) {
    return kind(touch).equals("tap");
  }

  private static boolean throughXctest(JsonNode body) {
    for (JsonNode touch : touches(body)) {
      if (isTap(touch)
          ? !touch.path("synthesized").asBoolean()
          : kind(touch).equals("doubleTap") || kind(touch).equals("drag")) {
        return true;
      }
    }
    return false;
  }

  /** The readiness probe. */
  public static Request uptime() {
    return of("uptime", Json.object(), null);
  }

  /** The question for the journal. */
  public static Request status(String commandId) {
    return of("status", Json.object().put("statusCommandId", commandId), null);
  }

  /** Sent under the id of a lost mutation, it takes that id unless the mutation has it. */
  public static Request fence() {
    return marked(FENCE_COMMAND, true, "fence");
  }

  /** A read that leaves its id in the journal. It names no app, so the runner refuses it. */
  public static Request witness() {
    return marked("appState", false, "witness");
  }

  private static Request marked(String command, boolean mutating, String role) {
    byte[] json = Json.bytes(Json.object().put("command", command).put(ROLE, role));
    return new Request(new Traits(command, mutating, false), 0, json, json, false);
  }

  /** Asks whether the journal still knows the witness of a lost command. */
  public static Request witnessStatus(String witnessId, String lostId) {
    return of(
        "status", Json.object().put("statusCommandId", witnessId).put(WITNESS_FOR, lostId), null);
  }

  /** Stands for a mutation that an earlier call sent, so that its reply can be judged. */
  public static Request about(String command, int steps, boolean throughXctest) {
    byte[] none = new byte[0];
    return new Request(new Traits(command, true, false), steps, none, none, throughXctest);
  }

  /** The same command, with its taps left to XCTest. */
  public Request withXctestTaps() {
    return Arrays.equals(stated, json) ? this : new Request(traits, steps, stated, stated, true);
  }

  /**
   * The same read, marked as one that the call can do without. The runner ignores the mark. A tape
   * that was recorded before Truetap made this read does not count it as a miss.
   */
  public Request optional() {
    byte[] marked = prefixed("{\"" + OPTIONAL + "\":true,");
    return new Request(traits, steps, stated, marked, throughXctest);
  }

  /**
   * Whether XCTest makes the touch, rather than the runner itself. The runner then answers ok even
   * if XCTest met an accessibility error on the way, and only logs that.
   */
  public boolean throughXctest() {
    return throughXctest;
  }

  /** Whether the runner journals it, in an entry that cannot be taken for a fence's. */
  public boolean mayWitness() {
    return !command().equals("status")
        && !command().equals("uptime")
        && !command().equals(FENCE_COMMAND);
  }

  public Traits traits() {
    return traits;
  }

  public String command() {
    return traits.command();
  }

  /** How many steps a {@code sequence} holds. */
  public int steps() {
    return steps;
  }

  /** The body to send under this id. */
  public byte[] body(String commandId) {
    return prefixed("{\"commandId\":\"" + commandId + "\",");
  }

  private byte[] prefixed(String firstField) {
    byte[] head = firstField.getBytes(UTF_8);
    byte[] body = Arrays.copyOf(head, head.length + json.length - 1);
    System.arraycopy(json, 1, body, head.length, json.length - 1);
    return body;
  }

  /** The fields as they were stated. They can hold typed text. */
  public JsonNode fields() {
    return Failure.guard(() -> Json.tree(stated));
  }

  /** The command as it was stated. It can hold typed text: hash it, never store or print it. */
  public String identity() {
    return new String(stated, UTF_8);
  }

  @Override
  public String toString() {
    return command();
  }
}
