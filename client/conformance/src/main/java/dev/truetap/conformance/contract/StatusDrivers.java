package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static dev.truetap.Dispatched.UNKNOWN;
import static dev.truetap.Dispatched.YES;
import static dev.truetap.StubFault.Phase.AFTER_EFFECT;
import static dev.truetap.StubFault.Phase.BEFORE_ACCEPT;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.StubFault;
import dev.truetap.internal.contract.Row;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The rows about a lost reply, and what the journal and the log then say. */
final class StatusDrivers {
  private StatusDrivers() {}

  static List<Driver> all() {
    return Stream.of(landingLate(), finished(), fenced(), unanswered())
        .flatMap(List::stream)
        .toList();
  }

  private static Driver.Expectation oneTap(Row row, Dispatched verdict) {
    return Driver.of(row, verdict).sends("tap", 1).effects(1).overTheWire();
  }

  /** In each of these the tap lands after its call has failed, so {@code no} would be a lie. */
  private static List<Driver> landingLate() {
    return List.of(
        oneTap(Row.STATUS_ACCEPTED, UNKNOWN).by(StatusDrivers::behindASlowRead),
        oneTap(Row.STATUS_STARTED, UNKNOWN)
            .by(
                scene ->
                    Scene.tap(scene.inject(Faults.slow("tap", pastDeadline(scene))).hurried())),
        oneTap(Row.STATUS_NOT_ACCEPTED, UNKNOWN)
            .by(
                scene -> {
                  scene.inject(
                      StubFault.on("tap", BEFORE_ACCEPT, "late")
                          .with("millis", pastDeadline(scene).toMillis()),
                      Faults.refusal("fence", "RUNNER_BUSY").always());
                  Scene.tap(scene.hurried());
                }));
  }

  private static List<Driver> finished() {
    return List.of(
        oneTap(Row.STATUS_FAILED, UNKNOWN)
            .code("NEW_CODE")
            .by(
                scene ->
                    scene
                        .inject(Faults.errorAfterActing("tap", "NEW_CODE"), Faults.cutReply("tap"))
                        .tap()),
        oneTap(Row.STATUS_FAILED_ENDED, UNKNOWN)
            .code("XCTEST_RECORDED_FAILURE")
            .by(
                scene ->
                    scene
                        .inject(
                            Faults.errorAfterActing("tap", "XCTEST_RECORDED_FAILURE"),
                            Faults.cutReply("tap"))
                        .tap()),
        oneTap(Row.STATUS_FAILED_RUNNER_BUSY, NO)
            .effects(0)
            .by(
                scene ->
                    scene
                        .inject(Faults.refusal("tap", "RUNNER_BUSY"), Faults.cutReply("tap"))
                        .tap()),
        oneTap(Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY, YES)
            .by(scene -> scene.inject(Faults.cutReply("tap").with("journal", "noReply")).tap()),
        oneTap(Row.LOG_COMPLETED, YES)
            .by(scene -> scene.inject(Faults.cutReply("tap").with("journal", "evict")).tap()),
        Driver.of(Row.STATUS_SEQUENCE_COMPLETED_WITHOUT_RETAINED_REPLY, UNKNOWN)
            .sends("sequence", 1)
            .overTheWire()
            .by(
                scene ->
                    scene
                        .inject(
                            StubFault.of("failStep").with("step", 0),
                            Faults.cutReply("sequence").with("journal", "noReply"))
                        .device()
                        .series(ClientDrivers.taps(3))),
        Driver.of(Row.STATUS_READ_ONLY_COMPLETED_WITHOUT_RETAINED_REPLY, NO)
            .sends("snapshot", 5)
            .overTheWire()
            .by(scene -> scene.inject(Faults.cutReply("snapshot").always()).device().snapshot()));
  }

  private static List<Driver> fenced() {
    StubFault reborn =
        StubFault.on("tap", AFTER_EFFECT, "close").with("journal", "forget").with("log", false);
    return List.of(
        oneTap(Row.FENCED, NO)
            .effects(0)
            .by(scene -> scene.inject(StubFault.on("tap", BEFORE_ACCEPT, "close")).tap()),
        oneTap(Row.FENCED_WITHOUT_WITNESS, UNKNOWN)
            .by(scene -> Scene.tap(scene.inject(reborn).attached())));
  }

  private static List<Driver> unanswered() {
    return List.of(
        oneTap(Row.STATUS_PROBE_FAILED, UNKNOWN)
            .spoilsRunner()
            .by(
                scene ->
                    Scene.tap(
                        scene
                            .inject(Faults.silentDeath())
                            .attached()
                            .withTimeout(scene.shortDeadline()))),
        oneTap(Row.STATUS_UNAVAILABLE, UNKNOWN)
            .by(
                scene ->
                    Scene.tap(
                        scene
                            .inject(
                                StubFault.on("tap", AFTER_EFFECT, "close").with("log", false),
                                Faults.refusal("status", "INVALID_ARGS").always())
                            .hurried())));
  }

  private static void behindASlowRead(Scene scene) throws IOException {
    Device other = scene.attached().withTimeout(Duration.ofMinutes(1));
    scene.inject(Faults.slow("appState", pastDeadline(scene)));
    scene.meanwhile(other::appState);
    scene.awaitStrike();
    Scene.tap(scene.hurried());
  }

  static Duration pastDeadline(Scene scene) {
    return scene.shortDeadline().multipliedBy(3).dividedBy(2);
  }
}
