package dev.truetap.webdriver.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.truetap.internal.io.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RepeatGuardTest {
  private final RepeatGuard guard = new RepeatGuard();
  private final AtomicInteger runs = new AtomicInteger();
  private final CountDownLatch release = new CountDownLatch(1);

  /** Returns once the request waits: in its handler, or for the one that it has joined. */
  private FutureTask<Object> arrive(String path, @Nullable String key) {
    DriverRequest request = new DriverRequest("POST", path, Map.of(), key, Json.object());
    FutureTask<Object> reply =
        new FutureTask<>(
            () ->
                guard.run(
                    request,
                    true,
                    first -> {
                      int run = runs.incrementAndGet();
                      release.await();
                      return run;
                    }));
    Thread thread = new Thread(reply);
    thread.start();
    await()
        .pollInterval(Duration.ofMillis(5))
        .until(() -> thread.getState() == Thread.State.WAITING);
    return reply;
  }

  @Test
  void onlyARequestThatIsIdenticalToOneInFlightJoinsIt() throws Exception {
    List<FutureTask<Object>> replies =
        List.of(
            arrive("/a", null),
            arrive("/a", null),
            arrive("/b", null),
            arrive("/a", "k"),
            arrive("/a", "k"),
            arrive("/a", "other"));
    release.countDown();
    List<Object> values = new ArrayList<>();
    for (FutureTask<Object> reply : replies) {
      values.add(reply.get());
    }
    assertThat(values).containsExactly(1, 1, 2, 3, 3, 4);
  }
}
