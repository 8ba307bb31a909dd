package dev.truetap.conformance.simulation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.io.Json;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A reply of the model runner, and what the protocol lets a client conclude from it.
 *
 * @param code the error's code, or null if the reply is ok
 * @param data the data of an ok reply, as JSON
 * @param proof whether it settles what became of a mutation
 */
record ModelReply(@Nullable String code, String data, boolean proof) {
  static final ModelReply EMPTY = new ModelReply(null, "{}", false);
  static final ModelReply NOT_ACCEPTED =
      new ModelReply(null, "{\"lifecycleState\":\"notAccepted\"}", false);
  static final ModelReply ALREADY_FINISHED = new ModelReply("COMMAND_ALREADY_FINISHED", "", false);

  /** The model gives these only before it acts, as the real runner does. */
  private static final Set<String> REFUSALS =
      Set.of("ELEMENT_NOT_FOUND", "RUNNER_BUSY", "RUNNER_WEDGED", "INVALID_ARGS");

  static ModelReply error(String code, ModelRequest order) {
    return new ModelReply(
        code, "", order.type() == Fault.RequestType.MUTATION && REFUSALS.contains(code));
  }

  /** The ok reply to a command of which so many touches were performed. */
  static ModelReply done(ModelRequest order, int performed, boolean fatal) {
    ObjectNode data = Json.object().put("runnerFatal", fatal);
    if (order.sequence()) {
      data.put("completedSteps", performed);
      if (performed < order.touches().size()) {
        data.put("failedStepIndex", performed);
      }
    }
    return new ModelReply(null, data.toString(), performed > 0);
  }

  static ModelReply unusable(ModelRequest order) {
    return new ModelReply(null, "[]", provesByOk(order));
  }

  /** A sequence answers ok even if it did nothing. */
  static boolean provesByOk(ModelRequest order) {
    return order.type() == Fault.RequestType.MUTATION && !order.sequence();
  }

  boolean ok() {
    return code == null;
  }

  boolean turnedAway() {
    return "RUNNER_BUSY".equals(code) || "RUNNER_WEDGED".equals(code);
  }

  /** The same reply to another request under that id, which might have been turned away itself. */
  ModelReply secondHand() {
    return turnedAway() || "INVALID_ARGS".equals(code) ? new ModelReply(code, data, false) : this;
  }

  /** What {@code status} says of the command that ended with this reply. */
  ModelReply journalled(ModelRequest order, boolean retained) {
    ObjectNode status =
        Json.object()
            .put("lifecycleState", ok() ? "completed" : "failed")
            .put("lifecycleCommand", order.command());
    if (!ok()) {
      status.put("lifecycleErrorCode", code).put("lifecycleErrorMessage", "scripted");
    } else if (retained) {
      status.put("lifecycleResponseJson", envelope());
    }
    return new ModelReply(null, status.toString(), (ok() && !retained) ? provesByOk(order) : proof);
  }

  String envelope() {
    return ok()
        ? "{\"ok\":true,\"data\":" + data + "}"
        : "{\"ok\":false,\"error\":{\"code\":\"" + code + "\",\"message\":\"scripted\"}}";
  }

  static ModelReply state(String state, ModelRequest order) {
    return new ModelReply(
        null,
        "{\"lifecycleState\":\"" + state + "\",\"lifecycleCommand\":\"" + order.command() + "\"}",
        false);
  }
}
