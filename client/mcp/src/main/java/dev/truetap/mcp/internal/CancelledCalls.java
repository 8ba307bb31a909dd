package dev.truetap.mcp.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The actions whose result the agent never got. The next result reports them, and no action is sent
 * before it has, since that action may be a blind retry.
 */
final class CancelledCalls {
  /** Of so many answered calls it is remembered what they told, in case a cancellation follows. */
  private static final int ANSWERS_KEPT = 256;

  /** Reports of calls that sent nothing are dropped beyond this number. */
  private static final int MOST_REPORTS = 20;

  /**
   * What became of one action.
   *
   * @param call the tool, with the arguments that are no typed text
   * @param key the one that the agent gave it
   * @param at when it was cancelled, in milliseconds since 1970
   */
  record Report(String call, Dispatched dispatched, String outcome, @Nullable String key, long at) {
    Report {
      Objects.requireNonNull(call);
      Objects.requireNonNull(dispatched);
      Objects.requireNonNull(outcome);
    }

    String text() {
      return "The earlier call "
          + call
          + " was cancelled or timed out, and has dispatched: "
          + dispatched
          + ". "
          + outcome;
    }
  }

  /** The call is null if an earlier server had it. */
  private record Untold(Report report, @Nullable ToolCall call, @Nullable String simulator) {}

  private final BiConsumer<String, List<Report>> store;
  private final List<Untold> untold = new ArrayList<>();

  /** What each recent answer has told: the reports in it, and its own outcome. */
  private final Map<JsonNode, List<Untold>> answers = new LinkedHashMap<>();

  private List<Untold> lastTold = List.of();
  private long lastToldAt = System.nanoTime();

  /** The store gets a simulator and all its untold reports, for the next server to find. */
  CancelledCalls(BiConsumer<String, List<Report>> store) {
    this.store = store;
  }

  /** Takes over what an earlier server could not tell. */
  synchronized void inherit(String simulator, List<Report> reports) {
    for (Report report : reports) {
      if (untold.stream().noneMatch(known -> known.report().equals(report))) {
        untold.add(new Untold(report, null, simulator));
      }
    }
  }

  /** Notes a call that may be under way, in case the server is ended before it has the verdict. */
  synchronized void expect(ToolCall call) {
    if (call.tool().acts() && call.simulator() != null) {
      replace(call, entry(call, Dispatched.UNKNOWN, "The server ended before it had the verdict."));
    }
  }

  synchronized void record(ToolCall call, ToolResult result) {
    if (call.tool().acts()) {
      replace(call, entry(call, result.dispatched(), result.text()));
    }
  }

  private void replace(ToolCall call, Untold entry) {
    untold.removeIf(earlier -> call.equals(earlier.call()));
    if (entry.report().dispatched() != Dispatched.NO || untold.size() < MOST_REPORTS) {
      untold.add(entry);
    }
    save(List.of(entry));
  }

  /** The reports that go into this call's answer, and so count as told. */
  synchronized List<Report> tell(ToolCall call, ToolResult result) {
    List<Untold> told = List.copyOf(untold);
    untold.clear();
    save(told);
    if (!told.isEmpty()) {
      lastTold = told;
      lastToldAt = System.nanoTime();
    }
    List<Untold> all = new ArrayList<>(told);
    if (call.tool().acts()) {
      all.add(entry(call, result.dispatched(), result.text()));
    }
    answers.remove(call.id());
    answers.put(call.id(), all);
    if (answers.size() > ANSWERS_KEPT) {
      answers.remove(answers.keySet().iterator().next());
    }
    return told.stream().map(Untold::report).toList();
  }

  /** Takes back all that an answer has told, and says whether there was such an answer. */
  synchronized boolean untell(JsonNode id) {
    List<Untold> lost = answers.remove(id);
    if (lost == null) {
      return false;
    }
    untold.addAll(0, lost);
    save(lost);
    return true;
  }

  /** Refuses an action that was asked for before the agent could know of a cancelled one. */
  synchronized void admit(ToolCall call) {
    List<Untold> unknownToAgent = new ArrayList<>(untold);
    if (call.arrival() - lastToldAt < 0) {
      unknownToAgent.addAll(lastTold);
    }
    unknownToAgent.removeIf(earlier -> call.equals(earlier.call()));
    if (call.tool().acts() && !unknownToAgent.stream().allMatch(one -> isSafeRetry(call, one))) {
      Report gravest =
          unknownToAgent.stream()
              .map(Untold::report)
              .min(Comparator.comparing(report -> report.dispatched() == Dispatched.NO))
              .orElseThrow();
      throw Failure.of(
          Row.CANCELLED_CALL_UNREPORTED,
          "This call was not sent, because you had not been told of the cancelled call "
              + gravest.call()
              + ", which "
              + switch (gravest.dispatched()) {
                case YES -> "was performed.";
                case UNKNOWN -> "may have been performed.";
                case NO -> "was not performed.";
              });
    }
  }

  /** The same key replays the outcome, and a call that sent nothing may simply be made again. */
  private static boolean isSafeRetry(ToolCall call, Untold earlier) {
    String key = earlier.report().key();
    ToolCall first = earlier.call();
    return (key != null && key.equals(keyOf(call)))
        || (earlier.report().dispatched() == Dispatched.NO && first != null && call.repeats(first));
  }

  private static Untold entry(ToolCall call, Dispatched dispatched, String outcome) {
    StringBuilder what = new StringBuilder("`").append(call.tool().name());
    for (String name : List.of("action", "control", "selector", "direction", "x", "y", "key")) {
      if (call.arguments().hasNonNull(name)) {
        what.append(' ').append(name).append(": ");
        what.append(Printable.of(call.arguments().path(name).asText(), 120));
      }
    }
    Report report =
        new Report(what + "`", dispatched, outcome, keyOf(call), System.currentTimeMillis());
    return new Untold(report, call, call.simulator());
  }

  private static @Nullable String keyOf(ToolCall call) {
    return call.arguments().path(Parameter.KEY.name()).textValue();
  }

  private void save(List<Untold> changed) {
    changed.stream()
        .flatMap(one -> Stream.ofNullable(one.simulator()))
        .distinct()
        .forEach(simulator -> store.accept(simulator, worthStoring(simulator)));
  }

  /** Without the outcome's text, which can quote the screen. */
  private List<Report> worthStoring(String simulator) {
    return untold.stream()
        .filter(one -> simulator.equals(one.simulator()))
        .map(Untold::report)
        .filter(report -> report.dispatched() != Dispatched.NO)
        .map(
            report ->
                new Report(
                    report.call(),
                    report.dispatched(),
                    "An earlier server had it.",
                    report.key(),
                    report.at()))
        .toList();
  }
}
