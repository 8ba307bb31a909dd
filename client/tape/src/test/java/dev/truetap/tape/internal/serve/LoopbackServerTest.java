package dev.truetap.tape.internal.serve;

import static dev.truetap.tape.internal.Samples.OK;
import static dev.truetap.tape.internal.Samples.tap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.tape.internal.Peer;
import dev.truetap.tape.internal.format.TapeOutcome;
import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopbackServerTest {
  private final AtomicInteger seen = new AtomicInteger();

  private String exchange(String request) throws IOException {
    try (LoopbackServer server =
            LoopbackServer.start(
                call -> {
                  seen.incrementAndGet();
                  return OK;
                });
        Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
      String text = request.replace("TOKEN", "X-Agent-Device-Runner-Token: " + server.token());
      socket.getOutputStream().write(text.replace("~", "\r\n").getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          401 | POST /command HTTP/1.1~Content-Length: 17~~{"command":"tap"}
          401 | POST /command HTTP/1.1~TOKENx~Content-Length: 17~~{"command":"tap"}
          404 | POST /other HTTP/1.1~TOKEN~Content-Length: 17~~{"command":"tap"}
          405 | GET /command HTTP/1.1~TOKEN~~
          411 | POST /command HTTP/1.1~TOKEN~~
          400 | POST /command HTTP/1.1~TOKEN~Content-Length: 17~Content-Length: 17~~{"command":"tap"}
          400 | POST /command HTTP/1.1~TOKEN~Transfer-Encoding: chunked~~0~~
          413 | POST /command HTTP/1.1~TOKEN~Content-Length: 2097153~~
          400 | POST /command HTTP/1.1~TOKEN~Content-Length: 2~~{}
          """)
  void aRefusedRequestGoesNoFurther(int status, String request) throws IOException {
    assertThat(exchange(request)).startsWith("HTTP/1.1 " + status).contains("\"ok\":false");
    assertThat(seen).hasValue(0);
  }

  @Test
  void aRequestRunsOnlyOnceItsWholeBodyHasArrived() throws IOException {
    assertThat(exchange("POST /command HTTP/1.1~TOKEN~Content-Length: 18~~{\"command\":\"tap\"}"))
        .isEmpty();
    assertThat(seen).hasValue(0);
    assertThat(exchange("POST /command HTTP/1.1~TOKEN~Content-Length: 17~~{\"command\":\"tap\"}"))
        .startsWith("HTTP/1.1 200");
    assertThat(seen).hasValue(1);
  }

  @Test
  void aFailureOfTheResponderLooksLikeALostReplyAndIsKept() {
    RuntimeException bug = new IllegalStateException("bug");
    try (Peer peer =
        new Peer(
            call -> {
              throw bug;
            })) {
      assertThat(peer.send(tap("pay"))).isInstanceOf(TapeOutcome.Fault.class);
      peer.server.close();
      assertThat(peer.server.failure()).contains(bug);
    }
  }
}
