package dev.truetap.conformance.contract;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Truetap;
import dev.truetap.conformance.grid.LossyHub;
import dev.truetap.internal.contract.Row;
import dev.truetap.webdriver.internal.WebDriverServer;
import dev.truetap.webdriver.internal.session.ServedSimulator;
import dev.truetap.webdriver.internal.session.ServerOptions;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows about calls that travel through a Grid. */
final class GridDrivers {
  private GridDrivers() {}

  static List<Driver> all() {
    return List.of(
        Driver.of(Row.GRID_UNREACHABLE, Dispatched.NO).by(scene -> tapThrough(scene, null)),
        Driver.of(Row.GRID_NOT_PERFORMED, Dispatched.NO)
            .by(scene -> tapThrough(scene, LossyHub.Mishap.REQUEST_LOST)),
        Driver.of(Row.GRID_HOP_LOST, Dispatched.UNKNOWN)
            .sends("tap", 1)
            .effects(1)
            .by(scene -> tapThrough(scene, LossyHub.Mishap.OUTAGE)));
  }

  /** Without a mishap, the hub has gone before the device is opened. */
  private static void tapThrough(Scene scene, LossyHub.@Nullable Mishap mishap) throws IOException {
    ServedSimulator simulator = ServedSimulator.of("stub", scene.handOver());
    try (WebDriverServer server =
        WebDriverServer.start(ServerOptions.onLoopback(List.of(simulator), List.of()))) {
      Truetap client = Truetap.builder().home(scene.folder()).timeout(scene.shortDeadline());
      try (LossyHub hub = new LossyHub(server.url())) {
        client.grid(hub.url());
        if (mishap != null) {
          hub.suffer(mishap);
          try (Device device = client.open()) {
            Scene.tap(device);
          }
          return;
        }
      }
      client.open().close();
    }
  }
}
