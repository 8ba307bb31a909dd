package dev.truetap.conformance.contract;

import static dev.truetap.Dispatched.NO;
import static dev.truetap.Dispatched.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubFault;
import dev.truetap.TruetapException;
import dev.truetap.internal.contract.Row;
import java.util.List;

/** The rows about the calls that go through {@code simctl}. */
final class SimctlDrivers {
  private static final String CART = "shop://cart";

  private SimctlDrivers() {}

  static List<Driver> all() {
    return List.of(
        Driver.of(Row.SIMCTL_TIMED_OUT, UNKNOWN)
            .then(SimctlDrivers::ranOnce)
            .by(
                scene ->
                    scene
                        .inject(always("hang", StubFault.Phase.BEFORE_ACCEPT))
                        .hurried()
                        .openUrl(CART)),
        Driver.of(Row.SIMCTL_FAILED, UNKNOWN)
            .effects(1)
            .then(SimctlDrivers::ranOnce)
            .by(
                scene ->
                    scene
                        .inject(always("exit", StubFault.Phase.AFTER_EFFECT))
                        .device()
                        .openUrl(CART)),
        Driver.of(Row.SIMCTL_REFUSED, NO)
            .spoilsRunner()
            .by(
                scene -> {
                  scene.simctl("shutdown");
                  scene.device().openUrl(CART);
                }),
        Driver.of(Row.SIMCTL_READ_FAILED, NO)
            .by(
                scene ->
                    scene
                        .inject(
                            StubFault.on("listapps", StubFault.Phase.BEFORE_ACCEPT, "exit")
                                .with("tool", "simctl"))
                        .device()
                        .apps()),
        Driver.of(Row.SIMCTL_RECORDER_BUSY, NO)
            .by(
                scene -> {
                  scene.rival().startVideo(scene.folder().resolve("first.mov"));
                  scene.device().startVideo(scene.folder().resolve("second.mov"));
                }),
        Driver.of(Row.SIMCTL_APP_NOT_INSTALLED, NO)
            .by(scene -> scene.device().withApp("dev.truetap.absent").clearState()),
        Driver.of(Row.SIMCTL_UNAVAILABLE, NO).by(scene -> scene.attached().openUrl(CART)));
  }

  private static StubFault always(String action, StubFault.Phase phase) {
    return StubFault.on("openurl", phase, action).with("tool", "simctl").always();
  }

  private static void ranOnce(Scene scene, TruetapException error) {
    assertThat(scene.strikes()).as("the runs of simctl").hasSize(1);
    assertThat(error.details().command()).isEqualTo("openurl");
  }
}
