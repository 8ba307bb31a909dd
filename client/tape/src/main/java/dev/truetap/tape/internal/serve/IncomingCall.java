package dev.truetap.tape.internal.serve;

import dev.truetap.internal.time.Deadline;
import dev.truetap.tape.internal.format.TapeRequest;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A request that has arrived whole, with the token, and whose sender is waiting for the answer. */
public final class IncomingCall {
  private final byte[] body;
  private final TapeRequest request;
  private final BooleanSupplier hungUp;

  IncomingCall(byte[] body, TapeRequest request, BooleanSupplier hungUp) {
    this.body = body;
    this.request = request;
    this.hungUp = hungUp;
  }

  byte[] body() {
    return body;
  }

  public TapeRequest request() {
    return request;
  }

  /** Whether the sender has stopped waiting, so that no answer can reach it. */
  boolean abandoned() {
    return hungUp.getAsBoolean();
  }

  /** Waits that long, or until the sender stops waiting. */
  void pause(long millis) throws InterruptedException {
    Deadline end = Deadline.after(Duration.ofMillis(millis));
    while (!end.expired() && !abandoned()) {
      end.sleep(Duration.ofMillis(20));
    }
  }
}
