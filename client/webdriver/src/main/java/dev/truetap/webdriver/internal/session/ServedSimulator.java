package dev.truetap.webdriver.internal.session;

import dev.truetap.Truetap;
import dev.truetap.internal.device.ExecutorDevice;

/**
 * One simulator that the server leases to sessions.
 *
 * @param id its UDID, or for an attached runner whatever tells it from others
 * @param name what the user called it, which a session's {@code deviceName} may ask for
 * @param settings opens a device on it
 */
public record ServedSimulator(String id, String name, Truetap settings) {
  /** Checks the settings. No runner is started. */
  public static ServedSimulator of(String name, Truetap settings) {
    try (ExecutorDevice device = ExecutorDevice.of(settings.open())) {
      return new ServedSimulator(device.executor().simulator(), name, settings);
    }
  }

  @Override
  public String toString() {
    return id;
  }
}
