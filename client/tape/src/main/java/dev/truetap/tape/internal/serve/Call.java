package dev.truetap.tape.internal.serve;

import dev.truetap.tape.internal.format.Request;
import java.util.function.BooleanSupplier;

/** A request that has arrived whole, with the token, and whose sender is waiting for the answer. */
public final class Call {
  private final byte[] body;
  private final Request request;
  private final BooleanSupplier hungUp;

  Call(byte[] body, Request request, BooleanSupplier hungUp) {
    this.body = body;
    this.request = request;
    this.hungUp = hungUp;
  }

  byte[] body() {
    return body;
  }

  public Request request() {
    return request;
  }

  /** Whether the sender has stopped waiting, so that no answer can reach it. */
  boolean abandoned() {
    return hungUp.getAsBoolean();
  }

  /** Waits that long, or until the sender stops waiting. */
  void pause(long millis) throws InterruptedException {
    long end = System.nanoTime() + millis * 1_000_000;
    while (end - System.nanoTime() > 0 && !abandoned()) {
      Thread.sleep(Math.max(0, Math.min(20, (end - System.nanoTime()) / 1_000_000)));
    }
  }
}
