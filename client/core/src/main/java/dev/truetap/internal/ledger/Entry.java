package dev.truetap.internal.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.truetap.Dispatched;
import dev.truetap.ErrorDetails;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Intent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of one key. Each change writes a whole new entry to the key's file.
 *
 * @param call the name of the call, for people
 * @param fingerprint tells the call from others; null if a person replaced a damaged entry
 * @param performed how many steps are proven performed
 * @param intent the step in doubt, while the state is open or unknown; after a {@code yes}, the
 *     last step, if the runner's journal may yet show that it succeeded
 * @param data the data of the last reply, after a success
 * @param error the error to replay, after a {@code yes} that has one; after an {@code unknown}, the
 *     error that left the doubt
 * @param at when this was written, in epoch milliseconds
 * @param warnings those of the receipt, after a success
 */
public record Entry(
    int version,
    String key,
    String call,
    @Nullable Fingerprint fingerprint,
    State state,
    int performed,
    @Nullable Intent intent,
    @Nullable String data,
    @Nullable StoredError error,
    long at,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {
  static final int VERSION = 1;

  /** How long a settled key is remembered. */
  public static final Duration KEPT = Duration.ofDays(30);

  public Entry {
    requireNonNull(key);
    requireNonNull(state);
    warnings = warnings == null ? List.of() : List.copyOf(warnings);
  }

  /** Where a key stands. */
  public enum State {
    /** A step may have been sent, and its sender has not come back. */
    @JsonProperty("open")
    OPEN,
    @JsonProperty("unknown")
    UNKNOWN,
    @JsonProperty("succeeded")
    SUCCEEDED,
    @JsonProperty("yes")
    YES,
    @JsonProperty("no")
    NO;

    public boolean settled() {
      return this != OPEN && this != UNKNOWN;
    }
  }

  /** An HMAC of the call, and a name for the secret that made it. */
  public record Fingerprint(String hmac, String secretId) {}

  /** An error as it was thrown. Its verdict is its row's. */
  public record StoredError(String row, String code, String what, ErrorDetails details) {
    static StoredError of(Failure failure) {
      return new StoredError(failure.row(), failure.code(), failure.what(), failure.details());
    }

    Failure failure() {
      return new Failure(new Row(row), code, what, details, null);
    }
  }

  static Entry unused(String key, String call, @Nullable Fingerprint fingerprint) {
    return new Entry(VERSION, key, call, fingerprint, State.NO, 0, null, null, null, 0, List.of());
  }

  Entry open(Intent step, int before) {
    return new Entry(
        VERSION, key, call, fingerprint, State.OPEN, before, step, null, null, at, List.of());
  }

  /** Nothing is in doubt, and the call has not succeeded. */
  Entry closed(int steps) {
    return new Entry(
        VERSION,
        key,
        call,
        fingerprint,
        steps > 0 ? State.YES : State.NO,
        steps,
        null,
        null,
        null,
        at,
        List.of());
  }

  Entry succeeded(Receipt receipt) {
    return new Entry(
        VERSION,
        key,
        call,
        fingerprint,
        State.SUCCEEDED,
        receipt.steps(),
        null,
        receipt.data(),
        null,
        at,
        receipt.warnings());
  }

  Entry failed(Failure failure) {
    return switch (failure.dispatched()) {
      case NO -> closed(0);
      case YES ->
          new Entry(
              VERSION,
              key,
              call,
              fingerprint,
              State.YES,
              failure.details().completedSteps(),
              journalMayKnowMore(failure) ? intent : null,
              null,
              StoredError.of(failure),
              at,
              List.of());
      case UNKNOWN -> inDoubt(StoredError.of(failure));
    };
  }

  /** The last step's reply was never seen, and its runner was left alive. */
  private boolean journalMayKnowMore(Failure failure) {
    String step = requireNonNullElse(failure.details().stepRow(), failure.row());
    return state == State.OPEN
        && intent != null
        && intent.last()
        && intent.runner() != null
        && !failure.details().runnerRestarted()
        && (step.equals(Row.LOG_COMPLETED.id())
            || new Row(step).dispatched() == Dispatched.UNKNOWN);
  }

  /** How many steps were performed before that of the intent. */
  int performedBeforeIntent() {
    boolean counted = error != null && error.row().equals(Row.LOG_COMPLETED.id());
    return counted ? performed - 1 : performed;
  }

  /** One sentence on what the key has done. */
  String history() {
    String what =
        state == State.SUCCEEDED
            ? "it succeeded"
            : state.settled()
                ? "it performed " + steps(performed)
                : performed > 0
                    ? "it performed " + steps(performed) + " and left the next in doubt"
                    : "its outcome is not known";
    return "Key \"%s\" was used for %s at %s, and %s."
        .formatted(key, call, Instant.ofEpochSecond(at / 1000), what);
  }

  static String steps(int count) {
    return count + (count == 1 ? " step" : " steps");
  }

  Entry inDoubt() {
    return inDoubt(null);
  }

  private Entry inDoubt(@Nullable StoredError cause) {
    return new Entry(
        VERSION,
        key,
        call,
        fingerprint,
        State.UNKNOWN,
        performed,
        intent,
        null,
        cause,
        at,
        List.of());
  }

  Entry stamped(long now) {
    return new Entry(
        version, key, call, fingerprint, state, performed, intent, data, error, now, warnings);
  }

  /** Open and unknown keys never expire. */
  boolean expired(long now) {
    return state.settled() && now - at > KEPT.toMillis();
  }
}
