package dev.truetap.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.truetap.Device;
import dev.truetap.Locator;
import dev.truetap.Secret;
import dev.truetap.SelectorKey;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.TruetapException;
import dev.truetap.Typing;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Test classes as users write them. {@link UseTruetapTest} runs them, and some are meant to fail.
 */
final class Samples {
  static final List<String> RUNNERS = new CopyOnWriteArrayList<>();
  static final List<ProcessHandle> PROCESSES = new CopyOnWriteArrayList<>();

  static final List<TruetapException> CAUGHT = new CopyOnWriteArrayList<>();

  private Samples() {}

  /** The first test leaves its simulator with a dead runner and no way to start another. */
  @UseTruetap
  @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
  static class OneSick {
    @Test
    @Order(1)
    void breaksItsSimulator(StubSimulator stub) throws IOException {
      Path xcodebuild = stub.folder().resolve("../../bin/xcodebuild");
      String refusal = "\ncase \"$*\" in *" + stub.udid() + "*) exit 65;; esac\n";
      String script = Files.readString(xcodebuild);
      int firstLine = script.indexOf('\n');
      Files.writeString(
          xcodebuild, script.substring(0, firstLine) + refusal + script.substring(firstLine));
      long pid = Long.parseLong(Files.readString(stub.folder().resolve("runner.pid")).strip());
      ProcessHandle runner = ProcessHandle.of(pid).orElseThrow();
      runner.destroyForcibly();
      await().until(() -> runner.info().command().isEmpty());
    }

    @RepeatedTest(3)
    @Order(2)
    void taps(Device device, StubSimulator stub) {
      tapGuest(device);
      assertThat(stub.count("tap")).isOne();
    }
  }

  static Session session(Device device) {
    return ExecutorDevice.local(device).engine().session();
  }

  static void tapGuest(Device device) {
    device.tap(SelectorKey.ID, "guest");
  }

  @UseTruetap
  @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
  static class InARow {
    static Device earlier;
    private Device before;

    @BeforeEach
    void note(Device device, StubSimulator stub) throws IOException {
      before = device;
      RUNNERS.add(session(device).runner().orElseThrow().id());
      for (String file : List.of("runner.pid", "xcodebuild.pid")) {
        long pid = Long.parseLong(Files.readString(stub.folder().resolve(file)).strip());
        PROCESSES.add(ProcessHandle.of(pid).orElseThrow());
      }
    }

    @Test
    @Order(1)
    void leavesAMess(Device device, StubSimulator stub) {
      assertThat(device).isSameAs(before);
      stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close"));
      tapGuest(device);
      assertThat(stub.count("tap")).isEqualTo(1);
      assertThat(stub.strikes()).hasSize(1);
      stub.inject(
          StubFault.on("tap", StubFault.Phase.BEFORE_ACCEPT, "error")
              .with("code", "RUNNER_BUSY")
              .always());
      earlier = device;
    }

    @Test
    @Order(2)
    void startsClean(Device device, StubSimulator stub) {
      assertThat(stub.effects()).isEmpty();
      assertThat(stub.arrivals()).isEmpty();
      assertThat(stub.strikes()).isEmpty();
      assertThatThrownBy(() -> tapGuest(earlier)).hasMessageContaining("closed");
      tapGuest(device);
      assertThat(stub.count("tap")).isEqualTo(1);
      device.close();
    }

    @Test
    @UseTruetap(launch = false)
    @Order(3)
    void goesOn(Device device) {
      assertThat(device.hasText("Espresso")).isTrue();
    }

    @Nested
    @UseTruetap(app = "com.apple.Preferences")
    class OtherApp {
      @Test
      @UseTruetap
      void hasTheAppOfItsClass(Device device) {
        assertThat(device.hasText("General")).isTrue();
      }
    }
  }

  @UseTruetap
  static class Failing {
    @AfterEach
    void leave(Device device) {
      device.withApp("com.apple.Preferences").activate();
    }

    @Test
    void fails(Device device, StubSimulator stub) {
      device.type(Typing.of(Secret.of("hunter2")).at(195, 282));
      stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close"));
      tapGuest(device);
      throw new AssertionError("on purpose");
    }

    @RepeatedTest(2)
    void failsBlind(StubSimulator stub) {
      stub.inject(
          StubFault.on("screenshot", StubFault.Phase.BEFORE_ACCEPT, "error")
              .with("code", "APP_SCREEN_UNAVAILABLE"));
      throw new AssertionError("on purpose");
    }

    @TestFactory
    List<DynamicTest> failsDynamically(Device device) {
      return List.of(DynamicTest.dynamicTest("one", () -> device.tap(SelectorKey.ID, "nothing")));
    }

    @Test
    void misspellsAFault(Device device, StubSimulator stub) {
      stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "clsoe"));
      tapGuest(device);
    }

    @Test
    void passes() {}

    @Test
    void passesThisTime() {}

    @Test
    void aborts(Device device) {
      Assumptions.abort();
    }
  }

  @UseTruetap
  @Execution(ExecutionMode.CONCURRENT)
  static class SideBySide {
    static final CyclicBarrier PAIR = new CyclicBarrier(2);
    static final List<String> SIMULATORS = new CopyOnWriteArrayList<>();

    @RepeatedTest(4)
    void hasItsOwnSimulator(Device device, StubSimulator stub) throws Exception {
      SIMULATORS.add(stub.udid());
      PAIR.await(60, TimeUnit.SECONDS);
      tapGuest(device);
      PAIR.await(60, TimeUnit.SECONDS);
      assertThat(stub.count("tap")).isEqualTo(1);
    }
  }

  /** Each test wants both simulators. */
  @UseTruetap
  @Execution(ExecutionMode.CONCURRENT)
  static class Pairs {
    @RepeatedTest(2)
    void hasTwo(Device one, Device other, StubSimulator first, StubSimulator second) {
      tapGuest(other);
      assertThat(first.count("tap")).isZero();
      assertThat(second.count("tap")).isOne();
      assertThat(one.hasText("Espresso")).isFalse();
    }
  }

  @UseTruetap
  @TestMethodOrder(MethodOrderer.MethodName.class)
  static class InTheBank {
    @BeforeEach
    void signIn(Device device) {
      device.launch(List.of("-demo", "YES"), Map.of());
    }

    @Test
    void crashes(Device device) {
      device.find("id=tab-settings").tap();
      device.find("id=export").tap();
      device.snapshot();
    }

    @Test
    @UseTruetap(answerPrompts = {"Maybe", "Allow", "Don't Allow"})
    void expectsTooMuch(Device device, StubSimulator stub) {
      stub.inject(StubFault.of("prompt"));
      device.withKey("deposit").find("id=deposit").tap();
      device.find("id=viewfinder").waitFor();
      assertThat(stub.count("prompt")).isEqualTo(2);
      assertThat(stub.count("camera-opened")).isOne();
      Locator gone = device.withTimeout(Duration.ofSeconds(4)).find("id=viewfinder");
      try {
        gone.expect().toBeHidden();
      } catch (TruetapException e) {
        CAUGHT.add(e);
        throw e;
      }
    }

    @Test
    @UseTruetap(answerPrompts = "Send")
    void leavesOtherPromptsAlone(Device device, StubSimulator stub) {
      device.find("id=deposit").tap();
      assertThatThrownBy(() -> device.find("id=viewfinder").count())
          .isInstanceOfSatisfying(
              TruetapException.class, e -> assertThat(e.code()).isEqualTo("APP_HIDDEN"));
      assertThat(stub.count("prompt")).isZero();
    }

    @Test
    void wantsTooMany(Device one, Device two) {}
  }

  @UseTruetap
  static class Anywhere {
    @Test
    void taps(Device device) {
      tapGuest(device);
    }

    @Test
    void needsTheStub(StubSimulator stub) {}
  }

  @UseTruetap
  static class TooEarly {
    @BeforeAll
    static void once(Device device) {}

    @Test
    void never() {}
  }
}
