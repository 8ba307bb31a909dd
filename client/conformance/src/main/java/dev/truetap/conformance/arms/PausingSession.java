package dev.truetap.conformance.arms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Attempt;
import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.transport.Transport;
import dev.truetap.internal.wire.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;

/**
 * The real session, but for one pause around the first attempt at a tap: a line on stdout, and a
 * wait for the end of stdin. It lets an arm kill a process at moments that no runner can observe.
 */
final class PausingSession implements Session {
  static final String SIGNAL = "at the gate";

  /** Where the caller waits. */
  enum Moment {
    NEVER,
    /** The intent is in the ledger, and no byte has left. */
    BEFORE_WRITE,
    /** The reply has been read, and the ledger does not know. */
    AFTER_REPLY
  }

  private final Session session;
  private Moment moment;

  PausingSession(Session session, Moment moment) {
    this.session = session;
    this.moment = moment;
  }

  @Override
  public Optional<Runner> runner() {
    return session
        .runner()
        .map(
            runner ->
                new Runner(
                    runner.id(),
                    runner.transports().stream().<Transport>map(Gated::new).toList(),
                    runner.log()));
  }

  private final class Gated implements Transport {
    private final Transport transport;

    Gated(Transport transport) {
      this.transport = transport;
    }

    @Override
    public Attempt.Route route() {
      return transport.route();
    }

    @Override
    public Outcome attempt(byte[] body, Duration timeout) {
      boolean tap = new String(body, UTF_8).contains("\"command\":\"tap\"");
      waitIf(tap && moment == Moment.BEFORE_WRITE);
      Outcome outcome = transport.attempt(body, timeout);
      waitIf(tap && moment == Moment.AFTER_REPLY && outcome instanceof Outcome.Replied);
      return outcome;
    }
  }

  private void waitIf(boolean due) {
    if (due) {
      moment = Moment.NEVER;
      System.out.println(SIGNAL);
      try {
        System.in.transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public String identity() {
    return session.identity();
  }

  @Override
  public void claim(Deadline deadline) throws InterruptedException {
    session.claim(deadline);
  }

  @Override
  public boolean restartable() {
    return session.restartable();
  }

  @Override
  public StartResult start(Deadline deadline) throws InterruptedException {
    return session.start(deadline);
  }

  @Override
  public Health health() {
    return session.health();
  }

  @Override
  public Optional<Simctl> simctl() {
    return session.simctl();
  }

  @Override
  public void close() {
    session.close();
  }
}
