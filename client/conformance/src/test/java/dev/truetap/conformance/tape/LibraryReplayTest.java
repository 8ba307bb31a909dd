package dev.truetap.conformance.tape;

import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.Typing;
import dev.truetap.conformance.Harness;
import dev.truetap.tape.internal.compare.RequestTries;
import dev.truetap.tape.internal.compare.Segment;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.run.LiveRunner;
import dev.truetap.tape.internal.run.Recording;
import dev.truetap.tape.internal.serve.Recorder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library hears the same from a tape as it did from the stub, however a call ended. */
class LibraryReplayTest {
  @TempDir Path folder;

  private static String ending(Supplier<Object> call) {
    try {
      return String.valueOf(call.get());
    } catch (TruetapException e) {
      return e.dispatched() + " " + e.code();
    }
  }

  private static List<String> program(Device device, Consumer<StubFault> inject) {
    Supplier<Object> tap = () -> device.tap(195, 495).dispatched();
    List<String> heard = new ArrayList<>();
    inject.accept(StubFault.on("tap", AFTER_EFFECT, "close"));
    heard.add(ending(tap));
    inject.accept(StubFault.on("tap", BEFORE_ACCEPT, "error").with("code", "RUNNER_BUSY"));
    heard.add(ending(tap));
    inject.accept(StubFault.on("tap", AFTER_EFFECT, "reset").with("journal", "noReply"));
    heard.add(ending(tap));
    inject.accept(StubFault.on("tap", AFTER_EFFECT, "close").with("journal", "evict"));
    heard.add(ending(() -> device.withTimeout(Duration.ofSeconds(2)).tap(195, 495)));
    inject.accept(StubFault.on("snapshot", AFTER_EFFECT, "garbage"));
    device.type(Typing.of("ada@shop.test").at(195, 222));
    heard.add(ending(() -> device.snapshot().nodes()));
    inject.accept(StubFault.on("tap", BEFORE_ACCEPT, "close"));
    inject.accept(StubFault.on("fence", AFTER_EFFECT, "close"));
    heard.add(ending(tap));
    inject.accept(StubFault.on("tap", AFTER_EFFECT, "close").with("journal", "forget"));
    heard.add(ending(tap));
    inject.accept(StubFault.on("tap", AFTER_EFFECT, "hang"));
    heard.add(ending(tap));
    return heard;
  }

  @Test
  void successAndAllThreeVerdictsComeBackAndSoDoesMaskedText() {
    StubSimulator stub = StubSimulator.in(folder.resolve("stub"));
    Path home = folder.resolve("home");
    Path path = folder.resolve("run.tape");
    List<String> recorded;
    try (Device owner = Truetap.builder().home(home).target(stub.target()).open();
        LiveRunner runner = LiveRunner.behind(owner, stub.target());
        TapeWriter writer = Recording.start(path, runner, true);
        ProxiedDevice proxied = ProxiedDevice.by(new Recorder(runner.relay(), writer), home)) {
      recorded = program(proxied.device(), stub::inject);
    }
    assertThat(recorded)
        .startsWith("yes", "no RUNNER_BUSY", "yes COMMAND_FAILED", "unknown COMMAND_FAILED");
    assertThat(recorded.get(4)).contains("ada@shop.test");
    assertThat(recorded).endsWith("no COMMAND_FAILED", "unknown COMMAND_FAILED", "yes");
    assertThat(stub.count("tap")).isEqualTo(5);
    assertThat(path).content().doesNotContain("ada@");

    try (Tape tape = Tape.open(path);
        ProxiedDevice proxied = ProxiedDevice.replaying(tape, home)) {
      assertThat(program(proxied.device(), fault -> {})).isEqualTo(recorded);
      assertThat(Segment.of(tape.entries()).stream().flatMap(one -> one.mutation().stream()))
          .extracting(RequestTries::effect)
          .as("a fenced tap and its repeat count once, and no fence is a mutation")
          .endsWith(Effect.PERFORMED, Effect.UNSEEN, Effect.PERFORMED);
    }
  }

  /** The first tap of this tape landed late, and the second was dropped. */
  @Test
  void aTapeWithoutFencesEndsAsItDid() {
    try (Tape tape = Tape.open(Harness.file("fixtures/formats/tape-v1-lost.tape"));
        ProxiedDevice proxied = ProxiedDevice.replaying(tape, folder)) {
      Device device = proxied.device();

      assertThat(ending(() -> device.tap(195, 495).dispatched())).isEqualTo("yes");
      assertThat(ending(() -> device.withTimeout(Duration.ofSeconds(2)).tap(195, 495)))
          .isEqualTo("unknown COMMAND_FAILED");
    }
  }
}
