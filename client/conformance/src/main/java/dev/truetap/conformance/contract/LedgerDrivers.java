package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static dev.truetap.Dispatched.UNKNOWN;
import static dev.truetap.Dispatched.YES;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.conformance.Harness;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Intent;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.ledger.Ledger;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.process.ChildTag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** The rows about keys. A verdict speaks of every use of its key, and so do the counts. */
final class LedgerDrivers {
  private static final String CART = "shop://cart";

  private LedgerDrivers() {}

  static List<Driver> all() {
    return List.of(
        Driver.of(Row.LEDGER_KEY_IN_USE, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(LedgerDrivers::twoAtOnce),
        Driver.of(Row.LEDGER_KEY_REUSED, YES)
            .sends("tap", 1)
            .effects(1)
            .by(
                scene -> {
                  Scene.tap(keyed(scene));
                  keyed(scene).tap(195, 425);
                }),
        Driver.of(Row.LEDGER_UNSETTLED, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(scene -> afterAnUnknown(scene, "MAIN_THREAD_TIMEOUT")),
        Driver.of(Row.LEDGER_UNSETTLED_ENDED, UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(LedgerDrivers::afterItsRunnerEnded),
        Driver.of(Row.LEDGER_CHILD_RUNNING, UNKNOWN)
            .by(
                scene ->
                    whileSimctlRuns(
                        scene,
                        ledger ->
                            ExecutorDevice.of(keyed(scene))
                                .withLedger(ledger.folder())
                                .openUrl(CART))),
        Driver.of(Row.LEDGER_CHILD_ENDED, UNKNOWN)
            .by(scene -> whileSimctlRuns(scene, ledger -> ledger.requireNoChild(key(scene)))),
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
        Driver.of(Row.LEDGER_RUN_UNREADABLE, UNKNOWN).by(LedgerDrivers::runWithDamagedManifest),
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
  private static void afterAnUnknown(Scene scene, String code) {
    leaveUnknown(scene, code);
    scene.device().close();
    Scene.tap(keyed(scene));
  }

  private static void afterItsRunnerEnded(Scene scene) {
    leaveUnknown(scene, "MAIN_THREAD_TIMEOUT");
    Scene.tap(keyed(scene.endSession()));
  }

  private static void leaveUnknown(Scene scene, String code) {
    scene.inject(Faults.errorAfterActing("tap", code));
    assertThatThrownBy(() -> Scene.tap(keyed(scene))).hasMessageContaining("may still land");
  }

  /** Uses a copy of the ledger, which is as the caller would leave it if it were killed now. */
  private static void whileSimctlRuns(Scene scene, Consumer<Ledger> use) throws IOException {
    scene.inject(
        StubFault.on("openurl", StubFault.Phase.BEFORE_ACCEPT, "hang").with("tool", "simctl"));
    scene.meanwhile(() -> assertThatThrownBy(() -> keyed(scene).openUrl(CART)));
    scene.awaitStrike();
    Ledger live = ExecutorDevice.local(scene.device()).ledger();
    Ledger copy = Ledger.in(scene.folder());
    for (Path file : List.of(live.path(key(scene)), live.folder().resolve("secret"))) {
      PrivateFiles.replace(
          copy.folder().resolve(live.folder().relativize(file)), Files.readAllBytes(file));
    }
    Intent intent = requireNonNull(copy.peek(key(scene)).orElseThrow().intent());
    try {
      use.accept(copy);
    } finally {
      ChildTag.end(intent.commandId());
    }
  }

  /** A file where the folder should be stops root too, which permissions would not. */
  private static void runWithDamagedManifest(Scene scene) throws IOException {
    Path run = scene.folder().resolve("damaged-run");
    Files.copy(
        Harness.file("fixtures/formats/run-v1-halted/1-pay/evidence.jsonl"),
        Files.createDirectories(run.resolve("1-pay")).resolve("evidence.jsonl"));
    Files.writeString(run.resolve("run.json"), "{");
    RunFolder.open(run).close();
  }

  private static void ledgerInAFile(Scene scene) throws IOException {
    Path file = Files.createFile(scene.folder().resolve("ledger"));
    ExecutorDevice calls = ExecutorDevice.of(scene.device()).withLedger(file).withKey(key(scene));
    calls.run(
        (Operation.Mutation)
            context -> Plan.of(List.of(context.requests().tap(Scene.HELP.x(), Scene.HELP.y()))));
  }
}
