package dev.truetap.internal.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truetap.Attempt;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.wire.Outcome;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fallback route: one curl inside the simulator for each attempt. */
public final class CurlTransport implements Transport {
  private static final int COULD_NOT_CONNECT = 7;
  private static final int TIMED_OUT = 28;
  private static final int TOO_LARGE = 63;

  /** A reply that is odd, partial or empty, and a failed send or receive. */
  private static final Set<Integer> AFTER_CONNECTING = Set.of(8, 18, 52, 55, 56);

  private static final int MAX_HEAD_BYTES = 16 * 1024;

  private final Path xcrun;
  private final String udid;
  private final Endpoint endpoint;

  public CurlTransport(Path xcrun, String udid, Endpoint endpoint) {
    this.xcrun = xcrun;
    this.udid = udid;
    this.endpoint = endpoint;
  }

  @Override
  public Attempt.Route route() {
    return Attempt.Route.SIMCTL;
  }

  @Override
  public Outcome attempt(byte[] body, Duration timeout) {
    Child.Result result =
        Child.run(command(timeout), CurlConfig.of(endpoint.token(), body), timeout);
    if (result instanceof Child.NotStarted failed) {
      return new Outcome.NotWritten(failed.error(), false);
    }
    if (!(result instanceof Child.Exited exited)) {
      return new Outcome.Lost(
          Outcome.Loss.TIMED_OUT, "xcrun did not end within " + timeout.toMillis() + " ms");
    }
    // Any exit but 7 can follow a write. xcrun's own failures cannot be told from curl's.
    return switch (exited.status()) {
      case 0 -> exited.overflowed() ? Outcome.tooLarge() : response(exited.stdout());
      case COULD_NOT_CONNECT -> new Outcome.NotWritten("curl could not connect (exit 7)", true);
      case TIMED_OUT -> new Outcome.Lost(Outcome.Loss.TIMED_OUT, "curl timed out (exit 28)");
      case TOO_LARGE -> Outcome.tooLarge();
      default ->
          exited.overflowed()
              ? Outcome.tooLarge()
              : new Outcome.Lost(
                  AFTER_CONNECTING.contains(exited.status())
                      ? Outcome.Loss.BROKEN
                      : Outcome.Loss.TOOL_FAILED,
                  "xcrun or curl exited " + exited.status());
    };
  }

  @Override
  public Outcome attempt(
      byte[] body, Duration timeout, Duration overdue, Consumer<Flight> watcher) {
    return Thread.currentThread().isInterrupted()
        ? attempt(body, timeout)
        : begin(body, timeout).watch(Clock.SYSTEM, overdue, watcher);
  }

  @Override
  public Flight begin(byte[] body, Duration timeout) {
    return Flight.inBackground(() -> attempt(body, timeout));
  }

  /** The token and the body go on stdin, never here. */
  private List<String> command(Duration timeout) {
    return List.of(
        xcrun.toString(),
        "simctl",
        "spawn",
        udid,
        "/usr/bin/curl",
        "-q", // It must come first, or a .curlrc can turn retries on.
        "--silent",
        "--include",
        "--http1.1",
        "--noproxy",
        "*",
        "--max-time", // curl can outlive xcrun.
        String.format(Locale.ROOT, "%.3f", Math.max(1, timeout.toMillis()) / 1000.0),
        "--max-filesize",
        Integer.toString(Json.MAX_BYTES),
        "--config",
        "-",
        endpoint.commandUrl().toString());
  }

  private static Outcome response(ByteBuffer stdout) {
    String start =
        ISO_8859_1.decode(stdout.slice(0, Math.min(stdout.limit(), MAX_HEAD_BYTES))).toString();
    // simctl can print a warning of its own first.
    Matcher head = Pattern.compile("(?ms)^HTTP/1\\.[01] (\\d{3})(.*?\r\n)\r\n").matcher(start);
    if (!head.find()) {
      return new Outcome.Lost(Outcome.Loss.BROKEN, "curl ended without an HTTP response");
    }
    boolean runner =
        head.group(2)
            .toLowerCase(Locale.ROOT)
            .contains("\n" + AUTH_HEADER.toLowerCase(Locale.ROOT) + ":");
    byte[] body = new byte[stdout.limit() - head.end()];
    stdout.get(head.end(), body);
    return Outcome.ofResponse(Integer.parseInt(head.group(1)), runner, body);
  }
}
