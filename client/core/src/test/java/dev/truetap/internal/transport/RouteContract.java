package dev.truetap.internal.transport;

import static dev.truetap.rig.CountingServer.AUTH;
import static dev.truetap.rig.CountingServer.OK;
import static dev.truetap.rig.Programs.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Secret;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Outcome.Loss;
import dev.truetap.rig.CountingServer;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What both routes promise: one request at most, and a truthful ending. */
abstract class RouteContract {
  static final String TOKEN = "to\"k\\en-0123456789abcdef0123456789abcdef";
  static final byte[] BODY = "{\"command\":\"tap\"}".getBytes(UTF_8);

  final CountingServer server = new CountingServer();
  final Endpoint endpoint = Endpoint.loopback(server.port(), Secret.of(TOKEN));
  Transport route;

  @AfterEach
  void close() throws Exception {
    Thread.interrupted();
    route.close();
    server.close();
  }

  Outcome attempt() {
    return route.attempt(BODY, PATIENCE);
  }

  static void assertLost(Outcome outcome, Loss loss) {
    assertThat(outcome)
        .isInstanceOfSatisfying(
            Outcome.Lost.class, lost -> assertThat(lost.loss()).isEqualTo(loss));
  }

  static Stream<Named<CountingServer.Answer>> noReplies() {
    return Stream.of(
        Named.of("a close", Socket::close),
        Named.of(
            "a reset",
            socket -> {
              socket.setSoLinger(true, 0);
              socket.close();
            }),
        Named.of("307", CountingServer.http(307, "Location: /command\r\n", "")),
        Named.of("308", CountingServer.http(308, "Location: /command\r\n", "")),
        Named.of("408", CountingServer.http(408, "", "")),
        Named.of("503, retry at once", CountingServer.http(503, "Retry-After: 0\r\n", "")),
        Named.of(
            "503, retry never", CountingServer.http(503, "Retry-After: 99999999999999\r\n", "")),
        Named.of("a stranger's ok", CountingServer.http(200, "", OK)),
        Named.of("an empty body", CountingServer.runner("")),
        Named.of("an empty object", CountingServer.runner("{}")),
        Named.of("text after the reply", CountingServer.runner(OK + OK)),
        Named.of("no HTTP", CountingServer.thenClose(TOKEN + "\r\n\r\n")),
        Named.of(
            "a cut body",
            CountingServer.thenClose(
                "HTTP/1.1 200 OK\r\n" + AUTH + "Content-Length: 99\r\n\r\n" + OK)),
        Named.of(
            "a cut body of no length",
            CountingServer.thenClose("HTTP/1.1 200 OK\r\n" + AUTH + "\r\n{\"ok\":true,\"da")));
  }

  @ParameterizedTest
  @MethodSource("noReplies")
  void whatIsNoWholeReplyIsLostAndSentOnceEvenOnAPooledConnection(CountingServer.Answer answer) {
    assertThat(attempt()).isInstanceOf(Outcome.Replied.class);
    server.answer(answer);
    Outcome outcome = attempt();
    assertThat(outcome).isInstanceOf(Outcome.Lost.class);
    assertThat(outcome.error()).doesNotContain("0123456789");
    assertThat(server.requests()).hasSize(2);
  }

  @Test
  void anErrorEnvelopeIsAReplyWhateverItsStatus() {
    server.answer(
        CountingServer.http(500, AUTH, "{\"ok\":false,\"error\":{\"message\":\"thrown\"}}"));
    assertThat(((Outcome.Replied) attempt()).envelope())
        .isEqualTo(new Envelope.Refusal(null, "thrown"));
  }

  @Test
  void aRefusedConnectionIsNotWritten() throws Exception {
    server.close();
    assertThat(attempt())
        .isInstanceOfSatisfying(
            Outcome.NotWritten.class, outcome -> assertThat(outcome.refused()).isTrue());
  }

  @Test
  void aPeerThatReadsAndThenStopsListeningIsLostAndNotRefused() {
    attempt();
    server.answer(socket -> server.close());
    assertLost(attempt(), Loss.BROKEN);
  }

  @Test
  void aConnectionThatThePeerClosedWhileIdleCostsNothing() throws IOException {
    attempt();
    server.hangUp();
    assertThat(attempt()).isInstanceOf(Outcome.Replied.class);
    assertThat(server.requests()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 47_990, 48_001, 110_000, 2_000_000})
  void aBodyArrivesWholeWithOneLengthAndNoExpect(int size) {
    // Of prime length, so that each awkward byte comes to lie at the edge of one of curl's pieces.
    String awkward = "@\\\" \\\\@\u65e5 $(x)\ud83d\ude00-K @";
    String text = awkward.repeat(1 + size / awkward.getBytes(UTF_8).length);
    byte[] body = ("{\"text\":\r\n\"" + text + "\"}").getBytes(UTF_8);

    assertThat(route.attempt(body, PATIENCE)).isInstanceOf(Outcome.Replied.class);

    CountingServer.Received request = server.requests().get(0);
    // At the start of a piece, curl would take an @ for a file, so there it goes as JSON's escape.
    byte[] arrived = new String(request.body(), UTF_8).replace("\\u0040", "@").getBytes(UTF_8);
    assertThat(Arrays.mismatch(arrived, body)).as("the first byte that differs").isEqualTo(-1);
    assertThat(request.head())
        .startsWith("POST /command HTTP/1.1\r\n")
        .contains("x-agent-device-runner-token: " + TOKEN + "\r\n")
        .containsOnlyOnce("Content-Length")
        .doesNotContainIgnoringCase("Transfer-Encoding", "Expect:");
  }

  @Test
  void aReplyThatDripsEndsAtTheTimeout() {
    server.answer(
        socket -> {
          CountingServer.write(
              socket, "HTTP/1.1 200 OK\r\n" + AUTH + "Content-Length: 2000\r\n\r\n");
          for (int i = 0; i < 2000 - OK.length(); i++) {
            CountingServer.write(socket, " ");
            Thread.sleep(20);
          }
          CountingServer.write(socket, OK);
        });
    Outcome outcome = route.attempt(BODY, Duration.ofMillis(400));
    // A busy host may not get as far as the write.
    if (!(outcome instanceof Outcome.NotWritten) || !server.requests().isEmpty()) {
      assertLost(outcome, Loss.TIMED_OUT);
    }
  }

  @Test
  void anInterruptEndsTheWaitAndStaysSet() {
    Thread caller = Thread.currentThread();
    server.answer(
        socket -> {
          caller.interrupt();
          socket.setSoTimeout(30_000);
          socket.getInputStream().read();
        });
    long began = System.nanoTime();
    assertThat(attempt()).isInstanceOf(Outcome.Lost.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(Duration.ofNanos(System.nanoTime() - began))
        .as("not the peer's own timeout")
        .isLessThan(Duration.ofSeconds(30));
  }

  @Test
  void anInterruptBeforeTheAttemptWritesNothingAndStaysSet() {
    Thread.currentThread().interrupt();
    assertThat(attempt()).isInstanceOf(Outcome.NotWritten.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void aReplyOver64MiBIsRefusedByItsHeaderAlone() {
    String head =
        "HTTP/1.1 200 OK\r\n" + AUTH + "Content-Length: " + (Json.MAX_BYTES + 1) + "\r\n\r\n";
    server.answer(socket -> CountingServer.write(socket, head));
    assertLost(attempt(), Loss.TOO_LARGE);
  }

  @Test
  void anEndlessReplyIsCutOff() {
    server.answer(
        socket -> {
          CountingServer.write(socket, "HTTP/1.1 200 OK\r\n" + AUTH + "\r\n");
          byte[] block = new byte[1 << 20];
          while (true) {
            socket.getOutputStream().write(block);
          }
        });
    assertLost(attempt(), Loss.TOO_LARGE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"data\":", "\"unknown\":", "\"data\":{\"nodes\":"})
  void anAbsurdlyNestedReplyIsRefused(String place) {
    server.answer(CountingServer.runner("{\"ok\":true," + place + "[".repeat(200_000)));
    assertLost(attempt(), Loss.TOO_LARGE);
  }
}
