package dev.truetap.tape.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.contract.Traits;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.wire.Request;
import java.util.Map;

/** A runner request: a JSON object with a {@code command}. */
public record TapeRequest(JsonNode json) {

  public static boolean isOne(JsonNode json) {
    return json.isObject() && json.path("command").isTextual();
  }

  public String command() {
    return json.path("command").asText();
  }

  /** The command that this request concerns: the one that a probe asks about, else itself. */
  public String subjectId() {
    String field =
        switch (kind()) {
          case STATUS -> "statusCommandId";
          case WITNESS_CHECK -> Request.WITNESS_FOR;
          default -> "commandId";
        };
    return json.path(field).asText("");
  }

  public Traits traits() {
    return Traits.of(command(), json);
  }

  /** As much of it as the client needs to judge its reply. */
  Request asMutation() {
    return Request.about(command(), json.path("steps").size(), false);
  }

  public Kind kind() {
    String role = json.path(Request.ROLE).asText();
    if (role.equals("fence") && command().equals(Request.FENCE_COMMAND) && !json.has("text")) {
      return Kind.FENCE;
    }
    if (role.equals("witness") && !traits().mutating()) {
      return Kind.WITNESS;
    }
    return switch (command()) {
      case "status" -> json.has(Request.WITNESS_FOR) ? Kind.WITNESS_CHECK : Kind.STATUS;
      case "uptime" -> Kind.UPTIME;
      default -> traits().mutating() ? Kind.MUTATION : Kind.READ;
    };
  }

  /** The request without its ids and timeouts. */
  public JsonNode stable() {
    return StableJson.request(json);
  }

  /** Equal for two requests exactly when they ask the same thing. */
  public String key() {
    return stable().toString();
  }

  /** One line for people, such as {@code tap x=120 y=240}. */
  public String describe() {
    return describeBeside(this);
  }

  /** The same, but names the app as well if that is where it differs from {@code other}. */
  public String describeBeside(TapeRequest other) {
    boolean withApp = !json.path("appBundleId").equals(other.json.path("appBundleId"));
    StringBuilder line = new StringBuilder(Printable.of(command()));
    for (Map.Entry<String, JsonNode> field : stable().properties()) {
      String name = field.getKey();
      if (!name.equals("command") && (withApp || !name.equals("appBundleId"))) {
        line.append(' ')
            .append(Printable.of(name))
            .append('=')
            .append(RunnerJson.show(field.getValue()));
      }
    }
    return line.toString();
  }

  /** How a replay matches the request. */
  public enum Kind {
    /** May change the app, so its place in the order matters. */
    MUTATION,
    /** Looks at the app, any number of times between two mutations. */
    READ,
    /** Asks the journal about an earlier command. */
    STATUS,
    /** Asks whether the runner is alive. */
    UPTIME,
    /** Takes the id of a lost mutation, or is answered with that mutation's reply. */
    FENCE,
    /** Leaves an id in the journal before a mutation. It is not put on a tape. */
    WITNESS,
    /** Asks for such an id, once a fence has closed. */
    WITNESS_CHECK;

    /** Whether the client sends it without being asked to. */
    public boolean isProbe() {
      return this != MUTATION && this != READ;
    }

    /** Whether it seeks to learn what became of an earlier command. */
    public boolean followsUp() {
      return this == STATUS || this == FENCE || this == WITNESS_CHECK;
    }
  }
}
