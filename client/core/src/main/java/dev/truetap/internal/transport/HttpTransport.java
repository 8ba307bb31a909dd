package dev.truetap.internal.transport;

import dev.truetap.Attempt;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** The direct route. Attempts that overlap get a connection each. */
public final class HttpTransport implements Transport {
  private final Endpoint endpoint;

  /** The connection that was used last comes first. */
  private final Deque<HttpConnection> idle = new ArrayDeque<>();

  public HttpTransport(Endpoint endpoint) {
    this.endpoint = endpoint;
    idle.push(new HttpConnection(endpoint));
  }

  @Override
  public Attempt.Route route() {
    return Attempt.Route.DIRECT;
  }

  @Override
  public Outcome attempt(byte[] body, Duration timeout) {
    HttpConnection connection = take();
    Outcome outcome = connection.attempt(body, timeout);
    putBack(connection);
    return outcome;
  }

  @Override
  public Outcome attempt(
      byte[] body, Duration timeout, Duration overdue, Consumer<Flight> watcher) {
    HttpConnection connection = take();
    OverdueAlarm alarm = new OverdueAlarm(connection::cancel, watcher);
    alarm.set(overdue);
    Outcome outcome = connection.attempt(body, timeout);
    alarm.finish(outcome);
    putBack(connection); // Only now, when the watcher can no longer cancel it.
    return outcome;
  }

  @Override
  public Flight begin(byte[] body, Duration timeout) {
    return Flight.inBackground(() -> attempt(body, timeout));
  }

  private synchronized HttpConnection take() {
    return idle.isEmpty() ? new HttpConnection(endpoint) : idle.pop();
  }

  private synchronized void putBack(HttpConnection connection) {
    idle.push(connection);
  }

  @Override
  public synchronized void close() {
    idle.forEach(HttpConnection::close);
  }
}
