package dev.truetap.webdriver.internal.http;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Answers a request that a client or Grid has sent again with the answer to the first copy. A copy
 * is byte for byte a deliberate repeat, so without a key only two cases can be told.
 */
public final class RepeatGuard {
  /** How many answers to requests with a key are kept. The ledger stands behind the older ones. */
  private static final int KEPT = 1000;

  private record Answer(@Nullable Object value, @Nullable WebDriverException error) {
    @Nullable Object give() {
      if (error != null) {
        throw error;
      }
      return value;
    }
  }

  /** A request with no key that failed after it may have changed the app. */
  private record Doubt(String fingerprint, Answer answer) {}

  // All guarded by this.
  private final Map<String, CompletableFuture<Answer>> inFlight = new HashMap<>();
  private final Map<String, Answer> keyed = new LinkedHashMap<>();
  private @Nullable Doubt last;

  /**
   * Runs the handler, unless the same request is in flight, has just failed with {@code yes} or
   * {@code unknown}, or has succeeded under its key. After an error under a key the handler runs,
   * since the ledger may know more by then.
   *
   * @param mutating whether the request is meant to change something; a read is never joined
   */
  public @Nullable Object run(DriverRequest request, boolean mutating, Router.Handler handler) {
    String fingerprint = request.fingerprint();
    CompletableFuture<Answer> own = new CompletableFuture<>();
    Optional<CompletableFuture<Answer>> earlier = begin(fingerprint, mutating, own);
    if (earlier.isPresent()) {
      return earlier.get().join().give();
    }
    Answer answer;
    try {
      answer = new Answer(handler.handle(request), null);
    } catch (Throwable thrown) {
      answer = new Answer(null, WebDriverException.of(thrown, mutating));
    }
    end(request, fingerprint, mutating, answer);
    own.complete(answer);
    return answer.give();
  }

  private synchronized Optional<CompletableFuture<Answer>> begin(
      String fingerprint, boolean mutating, CompletableFuture<Answer> own) {
    if (last != null && last.fingerprint().equals(fingerprint)) {
      return Optional.of(CompletableFuture.completedFuture(last.answer()));
    }
    last = null;
    if (keyed.containsKey(fingerprint)) {
      return Optional.of(CompletableFuture.completedFuture(keyed.get(fingerprint)));
    }
    return mutating
        ? Optional.ofNullable(inFlight.putIfAbsent(fingerprint, own))
        : Optional.empty();
  }

  private synchronized void end(
      DriverRequest request, String fingerprint, boolean mutating, Answer answer) {
    inFlight.remove(fingerprint);
    WebDriverException error = answer.error();
    if (request.key() == null && error != null && error.mayHaveChangedTheApp()) {
      last = new Doubt(fingerprint, answer);
    } else if (request.key() != null && mutating && error == null) {
      keyed.put(fingerprint, answer);
      if (keyed.size() > KEPT) {
        keyed.remove(keyed.keySet().iterator().next());
      }
    }
  }
}
