package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.StubSimulator;
import dev.truetap.internal.trace.TraceFile;
import dev.truetap.internal.trace.TraceWriter;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.Transport;
import java.io.IOException;
import java.net.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import okhttp3.ConnectionSpec;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** A tap by Truetap, by bare OkHttp and Jackson, and by a raw socket, all to one runner. */
record HealthyTap(boolean traced) implements Measurement {
  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    StubSimulator stub = setup.simulator();
    int warmUp = setup.size(1, 20_000);
    int measured = setup.size(5, 20_000);
    Path trace = setup.folder().resolve("taps.jsonl");
    TraceWriter writer = TraceWriter.to(trace);
    try (Device device = traced ? setup.builder(stub).listener(writer).open() : setup.open(stub)) {
      device.uptime();
      Endpoint endpoint = setup.runner(stub).endpoint();
      try (BareClient bare = new BareClient(endpoint);
          RawClient raw = new RawClient(endpoint)) {
        InterleavedTimer timer = new InterleavedTimer(setup.random());
        Samples ours = timer.time(() -> BenchSetup.tap(device));
        Samples theirs = timer.time(bare::tap);
        Samples floor = timer.time(raw::tap);
        timer.run(warmUp, measured);
        assertThat(stub.count("tap")).as("taps that landed").isEqualTo(3 * (warmUp + measured));
        if (traced) {
          writer.flush();
          assertThat(TraceFile.read(trace).calls())
              .as("traced calls")
              .hasSize(1 + warmUp + measured);
        }
        return List.of(
            figure(50, ours, "bare OkHttp and Jackson", theirs).atMost(1.2),
            figure(99, ours, "bare OkHttp and Jackson", theirs).atMost(1.2),
            figure(50, ours, "a raw keep-alive socket", floor),
            figure(99, ours, "a raw keep-alive socket", floor));
      }
    }
  }

  private Figure figure(int percent, Samples ours, String beside, Samples theirs) {
    return Figure.ofMillis(
        (traced ? "Traced tap, " : "Healthy tap, ") + (percent == 50 ? "median" : "p" + percent),
        ours.percentile(percent),
        beside,
        theirs.percentile(percent));
  }

  /**
   * The least that OkHttp and Jackson can do for a tap: one kept connection, one mapper, and not
   * even a timeout, since each costs a call to OkHttp's timer thread.
   */
  private static final class BareClient implements AutoCloseable {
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
              .put("x", (double) BenchSetup.TAP_X)
              .put("y", (double) BenchSetup.TAP_Y)
              .put("appBundleId", BenchSetup.APP);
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
}
