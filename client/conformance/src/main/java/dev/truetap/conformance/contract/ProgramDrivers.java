package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static dev.truetap.Dispatched.UNKNOWN;
import static dev.truetap.Dispatched.YES;

import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.operation.RunProgram;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The rows about a flow's programs. Each program that starts opens a link before it ends. */
final class ProgramDrivers {
  private ProgramDrivers() {}

  static List<Driver> all() {
    return List.of(
        Driver.of(Row.PROGRAM_NOT_STARTED, NO)
            .by(scene -> run(scene, List.of(scene.folder().resolve("missing").toString()))),
        Driver.of(Row.PROGRAM_FAILED, YES).effects(1).by(scene -> actThen(scene, "exit 3")),
        Driver.of(Row.PROGRAM_UNDECIDED, UNKNOWN).effects(1).by(scene -> actThen(scene, "exit 5")),
        Driver.of(Row.PROGRAM_CUT_SHORT, UNKNOWN)
            .effects(1)
            .by(scene -> actThen(scene, "kill -KILL $$")));
  }

  private static void actThen(Scene scene, String ending) {
    run(
        scene,
        List.of(
            "/bin/sh",
            "-c",
            "\"$0\" simctl openurl \"$1\" shop://cart; " + ending,
            scene.simctl().xcrun().toString(),
            scene.simctl().udid()));
  }

  private static void run(Scene scene, List<String> command) {
    ExecutorDevice.of(scene.device())
        .run(new RunProgram(command, Map.of(), scene.folder(), Duration.ofMinutes(1), exit -> {}));
  }
}
