package dev.truetap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.truetap.rig.CountingServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  private final CountingServer server = new CountingServer();
  @TempDir Path home;

  @AfterEach
  void close() throws Exception {
    server.close();
  }

  private Truetap builder() {
    return Truetap.builder()
        .home(home)
        .app("dev.example")
        .target(Target.runner(server.url(), Secret.of("token")));
  }

  private TruetapException assertRefused(Runnable call, String cause) {
    TruetapException error = catchThrowableOfType(TruetapException.class, call::run);
    assertThat(error).hasMessageContaining(cause);
    assertThat(error.reason()).isEqualTo("bad_input");
    assertThat(error.dispatched()).isEqualTo(Dispatched.NO);
    assertThat(server.connections()).isZero();
    return error;
  }

  private static Arguments bad(String cause, Consumer<Device> call) {
    return arguments(cause, call);
  }

  static Stream<Arguments> calls() {
    return Stream.of(
        bad(
            "x must be a number from 0 to 1000000, but is NaN",
            device -> device.tap(Double.NaN, 1)),
        bad("y must be a number from 0 to 1000000, but is -1", device -> device.tap(1, -1)),
        bad("but is Infinity", device -> device.doubleTap(Double.POSITIVE_INFINITY, 1)),
        bad("y2 must", device -> device.drag(1, 1, 1, Double.NaN)),
        bad("x must", device -> device.readText(-1, 1)),
        bad("y must", device -> device.type(Typing.of("a").at(1, Double.NaN))),
        bad("The hold", device -> device.longPress(1, 1, Duration.ofSeconds(-1))),
        bad("The hold", device -> device.longPress(1, 1, Duration.ofSeconds(Long.MAX_VALUE))),
        bad("The amount must be above 0", device -> device.scroll(Direction.UP, 0)),
        bad("The distance", device -> device.scrollBy(Direction.UP, Double.NaN)),
        bad("The direction is missing", device -> device.scroll(null)),
        bad("The control is missing", device -> device.press(null)),
        bad("The depth", device -> device.snapshot(SnapshotOptions.ALL.withDepth(-1))),
        bad("The selector value is empty", device -> device.tap(SelectorKey.ID, "")),
        bad("The text is empty", device -> device.type("")),
        bad("The text is missing", device -> device.type((String) null)),
        bad("The series has no step", device -> device.series(List.of())),
        bad(
            "Step 2: The touch is missing",
            device -> device.series(Arrays.asList(Touch.tap(1, 1), null))),
        bad("The bundle id is empty", device -> device.withApp("")),
        bad("at position 1", device -> device.withApp("--help")),
        bad("at position 2", device -> device.withApp("a/../b")),
        bad("The timeout", device -> device.withTimeout(Duration.ZERO)),
        bad("2 MiB", device -> device.type("x".repeat(2 * 1024 * 1024))),
        bad("2 MiB", device -> device.copyToPasteboard("\u65e5".repeat(750_000))),
        bad("scheme", device -> device.openUrl("--help")),
        bad("no app bundle", device -> device.install(Path.of("missing.app"))),
        bad("line 1, column", device -> device.raw("tap", "{\"x\":")),
        bad("not valid JSON", device -> device.raw("tap", "{\"x\":" + "[".repeat(100_000))),
        bad("JSON object", device -> device.raw("tap", "[]")),
        bad("Truetap sets them", device -> device.raw("snapshot", "{\"command\":\"tap\"}")),
        bad("appBundleId must be a string", device -> device.raw("tap", "{\"appBundleId\":7}")),
        bad(
            "type twice",
            device -> device.raw("type", "{\"text\":\"a\",\"textEntryMode\":\"append\"}")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("calls")
  void aBadArgumentIsRefusedWithItsCauseBeforeAnythingIsSent(String cause, Consumer<Device> call) {
    try (Device device = builder().open()) {
      assertRefused(() -> call.accept(device), cause);
    }
  }

  @Test
  void theLargestRequestThatIsSentFitsTheRunnersLimit() {
    try (Device device = builder().open()) {
      device.copyToPasteboard("");
      int room =
          2 * 1024 * 1024 - server.requests().get(server.requests().size() - 1).body().length;
      assertThatThrownBy(() -> device.copyToPasteboard("x".repeat(room + 1)))
          .hasMessageContaining("2 MiB");
      device.copyToPasteboard("x".repeat(room));
      assertThat(server.requests().get(server.requests().size() - 1).body().length)
          .isEqualTo(2 * 1024 * 1024);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "127.0.0.1:8100",
        "http://",
        "https://127.0.0.1:1",
        "ftp://127.0.0.1",
        "http://127.0.0.1:99999",
        "http://me:hunter2@127.0.0.1:1",
        "http://127.0.0.1:1/?token=hunter2"
      })
  void aBadUrlIsRefusedAndNotQuoted(String url) {
    assertThat(
            assertRefused(
                builder().target(Target.runner(url, Secret.of("token")))::open, "The runner URL"))
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hunter2\r\nHost: x", "hunter2\u00e9", "hunter2 "})
  void aTokenThatCannotBeAHeaderIsRefusedAndNotQuoted(String token) {
    assertThat(
            assertRefused(
                builder().target(Target.runner(server.url(), Secret.of(token)))::open, "token"))
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void badSettingsAreRefusedWhenTheDeviceIsOpened() {
    Path missing = home.resolve("missing.xctestrun");
    assertRefused(builder().target(Target.simulator("booted", missing))::open, missing.toString());
    assertRefused(builder().app("")::open, "The bundle id is empty");
    assertRefused(builder().timeout(Duration.ofSeconds(-1))::open, "The timeout");
    assertRefused(builder().restartsPerCall(-1)::open, "restarts per call");
    assertRefused(builder().restartAllowance(Duration.ZERO)::open, "The restart allowance");
  }
}
