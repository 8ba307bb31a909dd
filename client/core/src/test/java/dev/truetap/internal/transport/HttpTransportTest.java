package dev.truetap.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.truetap.rig.CountingServer;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTransportTest extends RouteContract {
  private OkHttpClient client;

  @BeforeEach
  void open() {
    route = new HttpTransport(endpoint);
    client = new HttpConnection(endpoint).client();
  }

  /** The one-shot body hides the client's own settings, so this posts an ordinary one. */
  private void postARepeatableBody() {
    Request request =
        new Request.Builder().url(endpoint.commandUrl()).post(RequestBody.create(BODY)).build();
    catchThrowable(() -> client.newCall(request).execute().close());
  }

  @Test
  void okHttpItselfDoesNotRetryOnAPooledConnection() {
    attempt();
    server.answer(Socket::close);
    postARepeatableBody();
    assertThat(server.requests()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {307, 408})
  void okHttpItselfDoesNotFollowUp(int status) {
    server.answer(CountingServer.http(status, "Location: /command\r\n", ""));
    postARepeatableBody();
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void theConnectionIsReused() {
    attempt();
    attempt();
    assertThat(server.connections()).isOne();
  }

  @Test
  void noFixedTimeoutCutsTheRunnersThirtySecondsShort() {
    assertThat(
            List.of(
                client.connectTimeoutMillis(),
                client.readTimeoutMillis(),
                client.writeTimeoutMillis()))
        .containsOnly(0);
  }

  @Test
  void socketsDoNotHoldSmallWritesBack() throws IOException {
    try (Socket socket = client.socketFactory().createSocket()) {
      assertThat(socket.getTcpNoDelay()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"retry.Retry", "timelimiter.TimeLimiter"})
  void nothingOfResilience4jThatCouldWrapASendIsWithinReach(String name) {
    assertThatThrownBy(() -> Class.forName("io.github.resilience4j." + name))
        .isInstanceOf(ClassNotFoundException.class);
  }
}
