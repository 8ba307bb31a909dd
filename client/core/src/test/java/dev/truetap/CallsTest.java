package dev.truetap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.session.SessionFile;
import dev.truetap.internal.transport.Endpoint;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every call, whatever its operation. */
class CallsTest {
  @TempDir static Path folder;
  private static StubSimulator stub;

  @BeforeAll
  static void install() {
    stub = StubSimulator.in(folder.resolve("stub"));
  }

  private static Truetap builder() {
    return Truetap.builder().home(folder.resolve("home")).target(stub.target()).keepRunning(true);
  }

  @BeforeEach
  void reset() {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
  }

  @AfterAll
  static void endRunner() {
    try (Device last = builder().keepRunning(false).open()) {
      last.uptime();
    }
  }

  private static long arrivals(String command) {
    return stub.arrivals().stream().filter(one -> command.equals(one.command())).count();
  }

  @Test
  void aListenerHearsEachCallBeginAndEndAroundItsAttempts() {
    List<String> heard = new ArrayList<>();
    DispatchListener listener =
        new DispatchListener() {
          @Override
          public void onCallStart(CallInfo call) {
            heard.add("start " + call.summary());
          }

          @Override
          public void onAttempt(Attempt attempt) {
            heard.add(attempt.command());
          }

          @Override
          public void onCallEnd(CallEnd end) {
            heard.add(
                "end " + (end.error() != null ? end.error().dispatched() : end.receipt() != null));
          }
        };
    try (Device device = builder().listener(listener).open()) {
      device.activate();
      heard.clear();

      device.find("id=email").fill("ada@example.com");
      Receipt link = device.openUrl("https://example.com");
      catchThrowableOfType(TruetapException.class, () -> device.tap(-1, 0));

      assertThat(link.attempts()).extracting(Attempt::command).contains("openurl");
      assertThat(heard)
          .containsSubsequence(
              "start fill id=email text=[secret]",
              "type",
              "end true",
              "start openUrl url=https://example.com",
              "openurl",
              "end true",
              "start tap x=-1.0 y=0.0",
              "end no");
    }
  }

  @Test
  void anAttachedDeviceSendsNothingOnceItIsClosed() throws Exception {
    try (Device owner = builder().open()) {
      owner.activate();
      Endpoint endpoint =
          SessionFile.read(
                  SessionFile.path(
                      folder.resolve("home"), ExecutorDevice.of(owner).executor().simulator()))
              .orElseThrow()
              .runner()
              .endpoint();
      Device attached =
          builder()
              .target(
                  Target.runner(endpoint.commandUrl().resolve("/").toString(), endpoint.token()))
              .app("dev.truetap.shop")
              .open();
      long looks = arrivals("snapshot");
      CompletableFuture<TruetapException> waiting =
          CompletableFuture.supplyAsync(
              () ->
                  catchThrowableOfType(
                      TruetapException.class, () -> attached.find("id=cart").tap()));
      await().until(() -> arrivals("snapshot") > looks);

      attached.close();
      owner.find("id=guest").tap();

      assertThat(waiting.get().dispatched()).isEqualTo(Dispatched.NO);
      assertThat(stub.effects())
          .extracting(StubSimulator.Effect::name)
          .contains("guest")
          .doesNotContain("cart");
    }
  }

  @Test
  void aPostconditionIsFalseOnlyIfTheScreenWasSeen() {
    StubFault doubt =
        StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "error")
            .with("code", "XCTEST_RECORDED_FAILURE");
    try (Device device = builder().open()) {
      device.activate();
      Device checked = device.withTimeout(Duration.ofSeconds(1)).withPostcondition("id=nowhere");

      stub.inject(doubt);
      TruetapException seen = catchThrowableOfType(TruetapException.class, () -> checked.tap(5, 5));
      stub.inject(
          doubt,
          StubFault.on("snapshot", StubFault.Phase.AFTER_EFFECT, "error")
              .with("code", "COMMAND_FAILED")
              .with("times", 100));
      TruetapException unseen =
          catchThrowableOfType(TruetapException.class, () -> checked.tap(5, 5));

      assertThat(seen.details().postcondition()).isFalse();
      assertThat(unseen.dispatched()).isEqualTo(Dispatched.UNKNOWN);
      assertThat(unseen.details().postcondition()).isNull();
    }
  }
}
