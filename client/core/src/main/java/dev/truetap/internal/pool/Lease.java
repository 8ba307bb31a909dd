package dev.truetap.internal.pool;

import dev.truetap.Device;

/** One caller's exclusive use of a simulator. Any thread may close it, any number of times. */
public record Lease<S>(Pool<S> pool, Object identity, S simulator, Device device)
    implements AutoCloseable {
  /** Gives the simulator back as one that is out of order, so that the others take its work. */
  public void closeAsSick(String why) {
    pool.release(this, why);
  }

  @Override
  public void close() {
    pool.release(this, null);
  }
}
