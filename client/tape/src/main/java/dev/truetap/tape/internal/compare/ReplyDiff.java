package dev.truetap.tape.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Printable;
import dev.truetap.tape.internal.format.RunnerJson;
import dev.truetap.tape.internal.format.StableJson;
import dev.truetap.tape.internal.format.TapeOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Says how two answers to one request differ. */
final class ReplyDiff {
  private ReplyDiff() {}

  static List<Difference.Change> compare(RequestTries good, RequestTries bad) {
    List<Difference.Change> changes = new ArrayList<>();
    if (!summary(good).equals(summary(bad))) {
      changes.add(new Difference.Change("outcome", summary(good), summary(bad)));
    }
    if (good.settled() instanceof TapeOutcome.Reply first
        && bad.settled() instanceof TapeOutcome.Reply second) {
      // If either failed, only the errors are compared, since the other's data would hide them.
      String part = first.ok() && second.ok() ? "data" : "error";
      compare(
          "",
          "",
          StableJson.outcome(first).path(part),
          StableJson.outcome(second).path(part),
          changes);
    }
    if (changes.isEmpty()) {
      changes.add(
          new Difference.Change(
              "polls", "went on to this answer through others", "got it at once"));
    }
    return changes;
  }

  private static String summary(RequestTries turn) {
    String tries = turn.failures().isEmpty() ? "" : "failed, sent again, ";
    if (turn.settled() instanceof TapeOutcome.Reply reply) {
      return tries
          + (turn.last().faulted() ? "lost, then from status " : "")
          + (reply.ok() ? "ok" : ("error " + Printable.of(reply.code(), 60)).strip());
    }
    return tries + ((TapeOutcome.Fault) turn.settled()).cause().word();
  }

  private static void compare(
      String path, String name, JsonNode good, JsonNode bad, List<Difference.Change> changes) {
    if (good.equals(bad)) {
      return;
    }
    if (name.equals("nodes") && good.isArray() && bad.isArray()) {
      changes.addAll(SnapshotDiff.compare(good, bad));
    } else if (path.isEmpty() || (good.isObject() && bad.isObject())) {
      for (String field : fields(good, bad)) {
        String inside = (path.isEmpty() ? "" : path + ".") + Printable.of(field, 60);
        compare(inside, field, good.path(field), bad.path(field), changes);
      }
    } else {
      changes.add(new Difference.Change(path, show(name, good), show(name, bad)));
    }
  }

  static Set<String> fields(JsonNode good, JsonNode bad) {
    Set<String> names = new TreeSet<>();
    good.fieldNames().forEachRemaining(names::add);
    bad.fieldNames().forEachRemaining(names::add);
    return names;
  }

  static @Nullable String show(String name, JsonNode value) {
    if (value.isMissingNode()) {
      return null;
    }
    return name.equals("imageBase64")
        ? "image " + Digests.sha256(value.asText()).substring(0, 8)
        : RunnerJson.show(value);
  }
}
