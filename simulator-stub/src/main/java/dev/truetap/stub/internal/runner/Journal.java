package dev.truetap.stub.internal.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What became of the last 64 commands. It lives in memory, so a restart loses it. */
final class Journal {
  private static final int MAX_ENTRIES = 64;
  private static final int MAX_CLOSED_IDS = 4096;
  private static final int MAX_REPLY_BYTES = 16 * 1024;

  private static final class Entry {
    final String name;
    final boolean readOnly;

    /** Null once it has finished, so that a large reply is not held on to. */
    @Nullable CompletableFuture<Reply> result;

    String state = "accepted";
    boolean dispatched;
    @Nullable Reply reply;
    @Nullable String replyJson;

    Entry(Command command, CompletableFuture<Reply> result) {
      this.name = command.name();
      this.readOnly = command.isReadOnly();
      this.result = result;
    }

    boolean mayHaveActed() {
      return dispatched && !readOnly;
    }
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  /** Evicted mutations, which are still never run again. */
  private final Set<String> closedIds = new LinkedHashSet<>();

  /** Accepts the command and returns null, unless its id already has an answer, or awaits one. */
  synchronized @Nullable CompletableFuture<Reply> admit(
      Command command, CompletableFuture<Reply> result) {
    Entry known = entries.get(command.id());
    if (known != null && known.result != null) {
      return known.result;
    }
    if (known != null && known.reply != null && known.mayHaveActed()) {
      boolean replayable = known.replyJson != null || !known.reply.ok();
      return CompletableFuture.completedFuture(
          replayable ? new Reply(200, known.reply.ok(), known.reply.payload()) : finished(command));
    }
    if (closedIds.contains(command.id())) {
      return CompletableFuture.completedFuture(finished(command));
    }
    if (!command.id().isEmpty()) {
      makeNewest(command.id(), new Entry(command, result));
    }
    return null;
  }

  /** {@code dispatched} is false for a command that will be turned away untried. */
  synchronized void start(Command command, boolean dispatched) {
    Entry entry = entries.get(command.id());
    if (entry != null) {
      entry.state = "started";
      entry.dispatched = dispatched;
      makeNewest(command.id(), entry);
    }
  }

  synchronized void finish(Command command, Reply sent, FaultPlan faults) {
    // The real runner adds this field to a reply only after its journal has taken a copy.
    Reply reply = sent.without("targetActivation");
    Entry entry = entries.get(command.id());
    if (entry == null) {
      return;
    }
    entry.result = null;
    entry.state = reply.ok() ? "completed" : "failed";
    boolean bulky = command.is("snapshot") || command.is("screenshot");
    if (!bulky && reply.status() != 500 && !faults.journal("noReply")) {
      byte[] json = reply.envelope();
      entry.replyJson =
          json.length > MAX_REPLY_BYTES ? null : new String(json, StandardCharsets.UTF_8);
    }
    entry.reply = reply.ok() && entry.replyJson == null ? Reply.of(Json.object()) : reply;
    if (faults.journal("forget")) {
      // All that a client can see of a runner that was restarted with the same port and token.
      entries.values().removeIf(known -> known.result == null);
      closedIds.clear();
    } else if (faults.journal("evict")) {
      entries.remove(command.id());
      close(command.id(), entry);
    } else {
      makeNewest(command.id(), entry);
    }
  }

  synchronized ObjectNode status(String id) {
    ObjectNode status = Json.object().put("commandId", id);
    Entry entry = entries.get(id);
    if (entry == null) {
      return status.put("lifecycleState", "notAccepted");
    }
    status.put("lifecycleState", entry.state).put("lifecycleCommand", entry.name);
    if (entry.replyJson != null) {
      status.put("lifecycleResponseJson", entry.replyJson);
    }
    Reply reply = entry.reply;
    if (reply != null && reply.status() != 500) {
      status.put("lifecycleResponseOk", reply.ok());
    }
    if (reply != null && !reply.ok()) {
      copy(reply.payload().path("code"), status, "lifecycleErrorCode");
      copy(reply.payload().path("message"), status, "lifecycleErrorMessage");
      copy(reply.payload().path("hint"), status, "lifecycleErrorHint");
    }
    return status;
  }

  private static void copy(JsonNode value, ObjectNode status, String name) {
    if (!value.isMissingNode()) {
      status.set(name, value);
    }
  }

  private static Reply finished(Command command) {
    return Reply.failure(
        200,
        "COMMAND_ALREADY_FINISHED",
        command.id() + " has run already, and its reply is not kept");
  }

  private void makeNewest(String id, Entry entry) {
    entries.remove(id);
    entries.put(id, entry);
    Iterator<Map.Entry<String, Entry>> oldest = entries.entrySet().iterator();
    while (entries.size() > MAX_ENTRIES && oldest.hasNext()) {
      Map.Entry<String, Entry> candidate = oldest.next();
      // A command that is queued or running is never evicted.
      if (candidate.getValue().reply != null) {
        close(candidate.getKey(), candidate.getValue());
        oldest.remove();
      }
    }
  }

  private void close(String id, Entry entry) {
    if (entry.mayHaveActed()) {
      closedIds.add(id);
    }
    if (closedIds.size() > MAX_CLOSED_IDS) {
      closedIds.remove(closedIds.iterator().next());
    }
  }
}
