package dev.truetap.conformance.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.Transport;
import java.io.IOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import okhttp3.ConnectionSpec;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/**
 * The least that OkHttp and Jackson can do for a tap: one kept connection, one mapper, and not even
 * a timeout, since each costs a call to OkHttp's timer thread.
 */
final class BareClient implements AutoCloseable {
  private static final MediaType JSON = MediaType.get("application/json");

  private final Endpoint endpoint;
  private final ObjectMapper mapper = new ObjectMapper();
  private final OkHttpClient client =
      new OkHttpClient.Builder()
          .proxy(Proxy.NO_PROXY)
          .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
          .readTimeout(Duration.ZERO)
          .writeTimeout(Duration.ZERO)
          .build();

  BareClient(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  void tap() throws IOException {
    ObjectNode command =
        mapper
            .createObjectNode()
            .put("commandId", UUID.randomUUID().toString())
            .put("command", "tap")
            .put("x", (double) Rig.TAP_X)
            .put("y", (double) Rig.TAP_Y)
            .put("appBundleId", Rig.APP);
    Request request =
        new Request.Builder()
            .url(endpoint.commandUrl())
            .header(Transport.TOKEN_HEADER, endpoint.token().reveal())
            .post(RequestBody.create(mapper.writeValueAsBytes(command), JSON))
            .build();
    try (Response response = client.newCall(request).execute()) {
      if (!mapper.readTree(response.body().bytes()).path("ok").booleanValue()) {
        throw new IOException("The runner refused a tap.");
      }
    }
  }

  @Override
  public void close() {
    client.connectionPool().evictAll();
  }
}
