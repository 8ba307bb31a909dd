package dev.truetap;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The runner that a device talks to.
 *
 * @since 0.1.0
 */
public sealed interface Target {
  /**
   * The stub's first simulator, with the shop app. Needs {@code truetap-stub} on the class path.
   */
  static Target stub() {
    return new Stub(null, 0);
  }

  /** A simulator by UDID, name or {@code booted}, with the runner that Truetap has built. */
  static Target simulator(String device) {
    return new Simulator(device, null);
  }

  /** A simulator by UDID, name or {@code booted}, with the runner of this {@code .xctestrun}. */
  static Target simulator(String device, Path xctestrun) {
    return new Simulator(device, xctestrun);
  }

  /** A runner that someone else owns. It is never restarted. */
  static Target runner(String baseUrl, Secret token) {
    return new Attached(baseUrl, token, null);
  }

  /**
   * A runner that someone else owns.
   *
   * @param udid its simulator, without which nothing can be done through {@code simctl}
   */
  record Attached(String baseUrl, Secret token, @Nullable String udid) implements Target {}

  /** A simulator whose runner Truetap starts, restarts and ends. */
  record Simulator(String device, @Nullable Path xctestrun) implements Target {}

  /**
   * A simulator of the stub, owned in the same way.
   *
   * @param folder where the stub keeps its state; null for {@code stub} in Truetap's home
   * @param index which of its simulators, from 0
   */
  record Stub(@Nullable Path folder, int index) implements Target {}
}
