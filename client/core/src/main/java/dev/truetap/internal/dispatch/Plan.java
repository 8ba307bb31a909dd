package dev.truetap.internal.dispatch;

import dev.truetap.Receipt;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.wire.Request;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A mutating call whose arguments have been checked.
 *
 * @param name what the ledger lists it as
 * @param identity all that tells it from another call; it may hold typed text, and is only hashed
 */
public record Plan(String name, Supplier<String> identity, Steps steps) {
  /** The commands of the call. The last goes through {@link Call#finish}. */
  public interface Steps {
    void run(Call call) throws InterruptedException;
  }

  /** The requests, in order. */
  public static Plan of(List<Request> requests) {
    Request last = requests.get(requests.size() - 1);
    return new Plan(
        last.command(),
        () -> requests.stream().map(Request::identity).collect(Collectors.joining()),
        call -> {
          for (Request request : requests.subList(0, requests.size() - 1)) {
            call.send(request);
          }
          call.finish(last);
        });
  }

  /** A call that is told from others by its arguments, which must be fit for JSON. */
  public static Plan of(String name, List<?> arguments, Steps steps) {
    return new Plan(name, () -> Json.text(arguments), steps);
  }

  /** The same arguments in another app are another call. */
  public Plan in(@Nullable String app) {
    return new Plan(name, () -> app + "\n" + identity.get(), steps);
  }

  /** The same call, as a key knows it, done by other steps. */
  public Plan by(Steps other) {
    return new Plan(name, identity, other);
  }

  /** Runs the steps. */
  public Receipt perform(Call call) throws InterruptedException {
    steps.run(call);
    return call.receipt();
  }
}
