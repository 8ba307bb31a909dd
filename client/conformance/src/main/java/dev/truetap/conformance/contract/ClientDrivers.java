package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static dev.truetap.Dispatched.UNKNOWN;
import static dev.truetap.Dispatched.YES;
import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.internal.operation.Verdicts.ofLostResult;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.Attempt;
import dev.truetap.DispatchListener;
import dev.truetap.SnapshotOptions;
import dev.truetap.StubFault;
import dev.truetap.Touch;
import dev.truetap.TruetapException;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.session.Environment;
import dev.truetap.webdriver.internal.http.DriverRequest;
import dev.truetap.webdriver.internal.http.WebDriverException;
import dev.truetap.webdriver.internal.session.DriverSessions;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows about the caller, the client itself, and calls of several steps. */
final class ClientDrivers {
  private ClientDrivers() {}

  static List<Driver> all() {
    return Stream.of(
            beforeTheSend(), afterTheWrite(), lostOutput(), severalSteps(), AgentDrivers.all())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Driver> beforeTheSend() {
    return List.of(
        Driver.of(Row.BAD_INPUT, NO).by(scene -> scene.device().tap(Double.NaN, 495)),
        Driver.of(Row.NO_TARGET, NO)
            .then((scene, error) -> assertThat(error).hasMessageContainingAll("Xcode", "--stub"))
            .by(scene -> new Environment(Map.of("PATH", scene.folder().toString())).choose(null)),
        Driver.of(Row.CLOSED, NO)
            .by(
                scene -> {
                  scene.device().close();
                  scene.tap();
                }),
        Driver.of(Row.SESSION_UNKNOWN_TO_SERVER, UNKNOWN).by(ClientDrivers::clickInALostSession),
        Driver.of(Row.DEADLINE_BEFORE_SEND, NO)
            .by(scene -> Scene.tap(scene.device().withTimeout(Duration.ofMillis(1)))),
        Driver.of(Row.INTERRUPTED_BEFORE_SEND, NO)
            .by(
                scene -> {
                  Thread.currentThread().interrupt();
                  scene.tap();
                }),
        Driver.of(Row.INTERNAL_ERROR_BEFORE_SEND, NO)
            .sends("snapshot", 1)
            .then(
                (scene, error) -> assertThat(error).hasCauseInstanceOf(IllegalStateException.class))
            .by(ClientDrivers::bugAfterARead));
  }

  private static List<Driver> afterTheWrite() {
    return List.of(
        Driver.of(Row.INTERRUPTED_AFTER_WRITE, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .overTheWire()
            .by(ClientDrivers::interruptWhileWaiting),
        Driver.of(Row.INTERNAL_ERROR_AFTER_WRITE, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(
                scene ->
                    Scene.tap(scene.reopen(settings -> settings.listener(new OutOfMemory())))));
  }

  /** The command line's own tests lose a real stdout. These hold its verdicts to the app. */
  private static List<Driver> lostOutput() {
    return List.of(
        Driver.of(Row.OUTPUT_LOST_NO_CHANGE, NO)
            .sends("snapshot", 1)
            .by(
                scene -> {
                  scene.device().snapshot();
                  throw ofLostResult(null, false);
                }),
        Driver.of(Row.OUTPUT_LOST_PERFORMED, YES)
            .sends("tap", 1)
            .effects(1)
            .by(
                scene -> {
                  throw ofLostResult(scene.tap(), true);
                }),
        Driver.of(Row.OUTPUT_LOST_REPORT, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(
                scene -> {
                  scene.tap();
                  throw ofLostResult(null, true);
                }));
  }

  private static List<Driver> severalSteps() {
    return List.of(
        Driver.of(Row.EARLIER_STEP_PERFORMED, YES)
            .code("RUNNER_BUSY")
            .sends("targetReset", 1)
            .effects(1)
            .then(
                (scene, error) ->
                    assertThat(error.details().stepRow()).isEqualTo("ios-runner.reply.RUNNER_BUSY"))
            .by(
                scene ->
                    scene.inject(Faults.refusal("targetReset", "RUNNER_BUSY")).device().launch()),
        Driver.of(Row.EARLIER_STEP_UNKNOWN, UNKNOWN)
            .code("RUNNER_BUSY")
            .sends("tap", 1)
            .effects(1)
            .by(ClientDrivers::goOnAfterAnUnknown),
        Driver.of(Row.SERIES_INVALID_STEP_BEFORE_SEND, NO)
            .sends("sequence", 0)
            .then((scene, error) -> assertThat(error).hasMessageStartingWith("Step 25: x"))
            .by(
                scene -> {
                  List<Touch> touches = new ArrayList<>(taps(24));
                  touches.add(Touch.tap(-1, 495));
                  scene.device().series(touches);
                }),
        Driver.of(Row.SERIES_LATER_CHUNK_REFUSED, YES)
            .code("RUNNER_BUSY")
            .sends("sequence", 2)
            .effects(20)
            .overTheWire()
            .then((scene, error) -> assertThat(error.details().completedSteps()).isEqualTo(20))
            .by(
                scene ->
                    scene
                        .inject(Faults.refusal("sequence", "RUNNER_BUSY").with("skip", 1))
                        .device()
                        .series(taps(25))));
  }

  static List<Touch> taps(int count) {
    return Collections.nCopies(count, Touch.tap(Scene.HELP.x(), Scene.HELP.y()));
  }

  private static void bugAfterARead(Scene scene) {
    ExecutorDevice calls = ExecutorDevice.of(scene.device());
    calls.run(
        (Operation.Mutation)
            context ->
                Plan.of(
                    "buggy",
                    List.of(),
                    call -> {
                      call.send(context.requests().snapshot(SnapshotOptions.ALL));
                      throw new IllegalStateException("a bug");
                    }));
  }

  private static void interruptWhileWaiting(Scene scene) {
    Thread caller = Thread.currentThread();
    scene.inject(
        StubFault.on("tap", AFTER_EFFECT, "hang").with("log", false),
        Faults.refusal("status", "INVALID_ARGS").always());
    scene.meanwhile(
        () -> {
          scene.awaitStrike();
          caller.interrupt();
        });
    Scene.tap(scene.device().withTimeout(Duration.ofMinutes(1)));
  }

  private static void goOnAfterAnUnknown(Scene scene) {
    scene.inject(
        Faults.errorAfterActing("tap", "XCTEST_RECORDED_FAILURE"),
        Faults.refusal("home", "RUNNER_BUSY"));
    ExecutorDevice calls = ExecutorDevice.of(scene.device());
    calls.run(
        (Operation.Mutation)
            context ->
                Plan.of(
                    "careless",
                    List.of(),
                    call -> {
                      assertThatThrownBy(
                              () ->
                                  call.send(context.requests().tap(Scene.HELP.x(), Scene.HELP.y())))
                          .isInstanceOf(TruetapException.class);
                      call.finish(context.requests().plain("home"));
                    }));
  }

  /** Breaks the client between the write of a tap and its verdict. */
  private static final class OutOfMemory implements DispatchListener {
    @Override
    public void onAttempt(Attempt attempt) {
      if (attempt.command().equals("tap")) {
        throw new OutOfMemoryError("scripted");
      }
    }
  }

  private static void clickInALostSession(Scene scene) {
    DriverRequest click =
        new DriverRequest(
            "POST", "/session/s/element/e/click", Map.of("session", "s"), null, Json.object());
    try (DriverSessions sessions =
        new DriverSessions(ServerOptions.onLoopback(List.of(), List.of()))) {
      sessions.of(click, true);
    } catch (WebDriverException e) {
      throw e.failure();
    }
  }
}
