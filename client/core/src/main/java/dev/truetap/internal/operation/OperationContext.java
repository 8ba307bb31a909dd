package dev.truetap.internal.operation;

import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.element.Elements;
import dev.truetap.internal.wire.Requests;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What an operation may know of the device that it runs on.
 *
 * @param home Truetap's home folder
 * @param simulator what tells this simulator from others
 * @param patience see {@link CallOptions}
 */
public record OperationContext(
    Requests requests, Path home, String simulator, @Nullable Duration patience) {
  /** The app to act on. It is an error if none is set. */
  String app() {
    return Checks.bundleId(requests.app());
  }

  Elements elements(Call call) {
    return new Elements(call, requests, home, simulator, patience);
  }
}
