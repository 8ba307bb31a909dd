package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static dev.truetap.Dispatched.UNKNOWN;
import static dev.truetap.Dispatched.YES;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.Device;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.operation.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The rows about keys. A verdict speaks of every use of its key, and so do the counts. */
final class LedgerDrivers {
  private LedgerDrivers() {}

  static List<Driver> all() {
    return List.of(
        Driver.of(Row.LEDGER_KEY_IN_USE, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(LedgerDrivers::twoAtOnce),
        Driver.of(Row.LEDGER_KEY_REUSED, NO)
            .by(
                scene -> {
                  Scene.tap(keyed(scene));
                  keyed(scene.mark()).tap(195, 425);
                }),
        Driver.of(Row.LEDGER_UNSETTLED, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(LedgerDrivers::afterAnUnknown),
        Driver.of(Row.LEDGER_UNREADABLE, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(
                scene -> {
                  Scene.tap(keyed(scene));
                  Ledger ledger = ExecutorDevice.local(scene.device()).ledger();
                  Files.writeString(ledger.path(key(scene)), "not an entry\nnor this\n");
                  Scene.tap(keyed(scene));
                }),
        Driver.of(Row.LEDGER_UNWRITABLE, NO).by(LedgerDrivers::ledgerInAFile),
        Driver.of(Row.LEDGER_PERFORMED, YES)
            .code("INVALID_ARGS")
            .sends("tap", 1)
            .effects(1)
            .by(
                scene -> {
                  Scene.tap(keyed(scene));
                  keyed(scene).tap(Double.NaN, 495);
                }));
  }

  private static String key(Scene scene) {
    return String.valueOf(scene.folder().getFileName());
  }

  private static Device keyed(Scene scene) {
    return scene.device().withKey(key(scene));
  }

  private static void twoAtOnce(Scene scene) {
    Device first = keyed(scene);
    scene.inject(Faults.slow("tap", scene.shortDeadline()));
    scene.meanwhile(() -> Scene.tap(first));
    scene.awaitStrike();
    Scene.tap(first.withTimeout(Duration.ofMillis(100)));
  }

  /** The second use meets an error of its own before it can ask about the first. */
  private static void afterAnUnknown(Scene scene) {
    scene.inject(Faults.errorAfterActing("tap", "XCTEST_RECORDED_FAILURE"));
    assertThatThrownBy(() -> Scene.tap(keyed(scene))).hasMessageContaining("[dispatched: unknown]");
    scene.device().close();
    Scene.tap(keyed(scene));
  }

  /** A file where the folder should be stops root too, which permissions would not. */
  private static void ledgerInAFile(Scene scene) throws IOException {
    Path file = Files.createFile(scene.folder().resolve("ledger"));
    ExecutorDevice calls = ExecutorDevice.of(scene.device()).withLedger(file).withKey(key(scene));
    calls.run(
        (Operation.Mutation)
            context -> Plan.of(List.of(context.requests().tap(Scene.HELP.x(), Scene.HELP.y()))));
  }
}
