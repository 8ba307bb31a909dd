package dev.truetap.tape.internal.run;

import dev.truetap.Attempt;
import dev.truetap.Device;
import dev.truetap.Target;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.operation.LocalExecutor;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.session.SessionFile;
import dev.truetap.internal.transport.CurlTransport;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.HttpTransport;
import dev.truetap.internal.transport.Transport;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Outcome.NotWritten;
import dev.truetap.internal.wire.Outcome.Replied;
import dev.truetap.tape.internal.format.RunnerJson;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.serve.Relay;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The real runner behind a tape proxy. Nothing here retries a request or restarts the runner. */
public final class LiveRunner implements AutoCloseable {
  /** An upper limit only: an attempt normally ends when the program stops waiting for it. */
  private static final Duration LONGEST_ATTEMPT = Duration.ofMinutes(10);

  private final Supplier<Transport> route;
  private final @Nullable Simctl simctl;
  private final @Nullable String app;

  /** A transport serves one thread, and a probe must not wait behind a command. */
  private final Deque<Transport> idle = new ConcurrentLinkedDeque<>();

  public LiveRunner(Supplier<Transport> route, @Nullable Simctl simctl, @Nullable String app) {
    this.route = route;
    this.simctl = simctl;
    this.app = app;
  }

  /**
   * Starts the device's runner if need be, and sees it answer. The device must stay open.
   *
   * @param target what the device was opened on
   */
  public static LiveRunner behind(Device device, Target target) {
    device.uptime();
    LocalExecutor opened = ExecutorDevice.local(device);
    Session session = opened.engine().session();
    Simctl simctl = session.simctl().orElse(null);
    Endpoint endpoint =
        target instanceof Target.Attached attached
            ? Endpoint.parse(attached.baseUrl(), attached.token())
            : ownedEndpoint(SessionFile.path(opened.home(), session.identity()));
    Supplier<Transport> route =
        simctl != null && session.health().state().route() == Attempt.Route.SIMCTL
            ? () -> new CurlTransport(simctl.xcrun(), simctl.udid(), endpoint)
            : () -> new HttpTransport(endpoint);
    return new LiveRunner(route, simctl, ExecutorDevice.of(device).options().app());
  }

  private static Endpoint ownedEndpoint(Path sessionFile) {
    return Failure.guard(
        () -> SessionFile.read(sessionFile).map(SessionFile::runner).orElseThrow().endpoint());
  }

  /** Throws if a program would launch its app here in another way than it did on that tape. */
  public void requireFitFor(Tape.Header tape) {
    if (tape.simctl() && simctl == null) {
      throw new TapeException(
          "The tape was recorded with a simulator for simctl calls, and the live target has none."
              + " Use --device or --stub, or set TRUETAP_RUNNER_DEVICE.");
    }
  }

  public Relay relay() {
    return new Relay(this::attempt);
  }

  private TapeOutcome attempt(byte[] body) {
    Transport spare = idle.poll();
    Transport transport = spare != null ? spare : route.get();
    try {
      return outcome(transport.attempt(body, LONGEST_ATTEMPT));
    } finally {
      idle.push(transport);
    }
  }

  /** An attempt's ending, as a tape has it. */
  public static TapeOutcome outcome(Outcome attempt) {
    if (attempt instanceof Replied replied) {
      return RunnerJson.parse(replied.body().array())
          .<TapeOutcome>map(body -> new TapeOutcome.Reply(replied.status(), body))
          .orElseGet(
              () -> new TapeOutcome.Fault(TapeOutcome.Cause.LOST, "the reply could not be read"));
    }
    TapeOutcome.Cause cause =
        attempt instanceof NotWritten ? TapeOutcome.Cause.REFUSED : TapeOutcome.Cause.LOST;
    return new TapeOutcome.Fault(cause, String.valueOf(attempt.error()));
  }

  @Nullable String app() {
    return app;
  }

  @Nullable String udid() {
    return simctl == null ? null : simctl.udid();
  }

  @Nullable Path xcrun() {
    return simctl == null ? null : simctl.xcrun();
  }

  @Override
  public void close() {
    idle.forEach(Transport::close);
  }
}
