package dev.truetap.internal.grid;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.ErrorDetails;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation on its way to a Mac.
 *
 * @param number counts up within a session. The Mac runs a hop only if its number is higher than
 *     any before it, so no copy and no latecomer can run. A read has none.
 * @param traced whether the client wants the screens and the runner's log back
 */
record Hop(
    long number,
    String name,
    JsonNode arguments,
    @Nullable String app,
    Duration timeout,
    boolean traced) {
  /** Both ends refuse to talk if they differ in this. */
  static final int PROTOCOL = 1;

  /** A file travels in pieces of this size, which as Base64 stay under the server's limit. */
  static final int PIECE_BYTES = 512 * 1024;

  /** The key under which the Mac's ledger holds a mutation. */
  static String key(String session, long number) {
    return "grid " + session + " " + number;
  }

  /**
   * What a Mac says of itself.
   *
   * @param ledger tells its ledger from any other, since only that one can prove a key absent
   */
  record Greeting(int protocol, String ledger, boolean simctl) {}

  /** Asks for the outcome of a hop of this session or an earlier one, and closes its number. */
  record Question(String session, long number, Duration timeout) {}

  /** A piece of an upload or a video. An upload ends with an empty one. */
  @SuppressWarnings("ArrayRecordComponent") // It is only written as JSON and read from it.
  record Piece(String digest, long offset, byte[] bytes) {}

  /** What the Mac's executor made of a hop. A read that found nothing has no result or error. */
  record Answer(
      @Nullable JsonNode result, @Nullable Refusal error, List<HopEvent> events, String runnerLog) {
    static Answer of(Failure failure) {
      return new Answer(null, Refusal.of(failure), List.of(), "");
    }
  }

  record Refusal(String row, String code, String what, ErrorDetails details) {
    static Refusal of(Failure failure) {
      return new Refusal(failure.row(), failure.code(), failure.what(), failure.details());
    }

    Failure failure() {
      return new Failure(new Row(row), code, what, details, null);
    }
  }
}
