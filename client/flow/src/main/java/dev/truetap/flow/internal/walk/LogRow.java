package dev.truetap.flow.internal.walk;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of an evidence log. No row holds typed text or a variable's value. Attempts are numbered
 * from 1 through the whole flow, and {@code at} is in milliseconds since 1970.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = LogRow.Visit.class, name = "visit"),
  @JsonSubTypes.Type(value = LogRow.Intent.class, name = "intent"),
  @JsonSubTypes.Type(value = LogRow.Request.class, name = "request"),
  @JsonSubTypes.Type(value = LogRow.Counts.class, name = "counts"),
  @JsonSubTypes.Type(value = LogRow.Verdict.class, name = "verdict"),
  @JsonSubTypes.Type(value = LogRow.Review.class, name = "review"),
  @JsonSubTypes.Type(value = LogRow.Finding.class, name = "finding"),
  @JsonSubTypes.Type(value = LogRow.End.class, name = "end")
})
public sealed interface LogRow {
  long at();

  /** A process takes the flow up: once to start it, and once for each resume. */
  record Visit(long at, String device) implements LogRow {
    public Visit {
      requireNonNull(device);
    }
  }

  /**
   * An action is about to run. It is on disk before anything is sent.
   *
   * @param part which of the step's actions
   * @param round how often this action has gone round before, in a loop or a search
   * @param depth how many blocks enclose the step; the flow itself has 0
   * @param block whether this only decides if the steps of a block run
   */
  record Intent(
      long at,
      int attempt,
      int step,
      int part,
      int round,
      int depth,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean block,
      String title,
      String where)
      implements LogRow {
    public Intent {
      requireNonNull(title);
      requireNonNull(where);
    }

    /** The key of this attempt in the flow's ledger. */
    public String key() {
      return "step-" + step + "-attempt-" + attempt;
    }
  }

  /** A script is about to send a request that may change something. The record has the rest. */
  record Request(long at, int attempt) implements LogRow {}

  /** How often a block goes round and starts again, where a script has computed that. */
  record Counts(long at, int attempt, int rounds, int retries) implements LogRow {}

  /**
   * How an attempt ended.
   *
   * @param dispatched of this attempt's own mutation
   * @param contractRow the row of the error behind it, if there was one
   * @param sends what went over the wire, leaving out reads that were simply answered
   * @param restarts the reason for each restart of the runner
   * @param warnings those of the mutation's receipt; a log may leave them out
   */
  record Verdict(
      long at,
      int attempt,
      StepOutcome outcome,
      Dispatched dispatched,
      @Nullable String message,
      @Nullable String contractRow,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Attempt> sends,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> restarts,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings)
      implements LogRow {
    public Verdict {
      requireNonNull(outcome);
      requireNonNull(dispatched);
      sends = sends == null ? List.of() : List.copyOf(sends);
      restarts = restarts == null ? List.of() : List.copyOf(restarts);
      warnings = warnings == null ? List.of() : List.copyOf(warnings);
    }
  }

  /** The walk halts until there is a finding on an attempt. */
  record Review(long at, int attempt, String message) implements LogRow {
    public Review {
      requireNonNull(message);
    }
  }

  /** A person says whether an attempt's mutation happened, or answers its question. */
  record Finding(long at, int attempt, Boolean yes) implements LogRow {
    public Finding {
      requireNonNull(yes);
    }
  }

  /**
   * The flow is over.
   *
   * @param failure the attempt that made it fail; null if it passed
   */
  record End(long at, @Nullable Integer failure) implements LogRow {}
}
