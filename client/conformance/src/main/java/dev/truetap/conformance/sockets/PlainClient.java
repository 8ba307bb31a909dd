package dev.truetap.conformance.sockets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.simulation.CallShape;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.transport.Transport;
import dev.truetap.internal.wire.Request;
import io.github.resilience4j.retry.Retry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.Response;

/**
 * The clients that Truetap is compared with. They do as well as a client can without the journal:
 * they know which error codes prove a refusal, and they never retry an error that the runner sent.
 */
final class PlainClient implements AutoCloseable {
  private static final MediaType JSON = MediaType.get("application/json");
  private static final Set<String> REFUSALS =
      Set.of("ELEMENT_NOT_FOUND", "RUNNER_BUSY", "RUNNER_WEDGED", "INVALID_ARGS");

  private final ScheduledCall.ClientKind kind;
  private final Endpoint endpoint;
  private final OkHttpClient http;
  private final Runnable beforeAttempt;

  /** An attempt at the current command failed after it had connected. */
  private boolean doubt;

  /** The timeout, for each attempt, is the one setting that a stock client gets. */
  PlainClient(
      ScheduledCall.ClientKind kind, Endpoint endpoint, Duration timeout, Runnable beforeAttempt) {
    this.beforeAttempt = beforeAttempt;
    this.kind = kind;
    this.endpoint = endpoint;
    OkHttpClient.Builder builder = new OkHttpClient.Builder().callTimeout(timeout);
    if (kind == ScheduledCall.ClientKind.NEVER_RETRIES) {
      builder.retryOnConnectionFailure(false).addNetworkInterceptor(PlainClient::noRetryAfter);
    }
    http = builder.build();
  }

  /** With this header, OkHttp repeats a request even when it is told not to retry. */
  private static Response noRetryAfter(Interceptor.Chain chain) throws IOException {
    return chain.proceed(chain.request()).newBuilder().removeHeader("Retry-After").build();
  }

  /** Leaves a connection in the pool, as an earlier call would have. */
  void warmUp() throws IOException {
    post(Request.uptime(), UUID.randomUUID().toString());
  }

  Claim call(CallShape shape) {
    boolean performed = false;
    for (Request request : shape.requests()) {
      Claim.Verdict verdict = step(request);
      boolean mutating = request.traits().mutating();
      if (verdict != Claim.Verdict.SUCCESS) {
        return Claim.of(performed ? Claim.Verdict.YES : mutating ? verdict : Claim.Verdict.NO);
      }
      performed |= mutating;
    }
    return Claim.of(Claim.Verdict.SUCCESS);
  }

  private Claim.Verdict step(Request request) {
    doubt = false;
    String id = UUID.randomUUID().toString();
    Supplier<JsonNode> attempt =
        () ->
            attempt(
                request,
                kind == ScheduledCall.ClientKind.STOCK_RETRY ? UUID.randomUUID().toString() : id);
    JsonNode reply;
    try {
      reply =
          kind == ScheduledCall.ClientKind.NEVER_RETRIES
              ? attempt.get()
              : Retry.ofDefaults("runner").executeSupplier(attempt);
    } catch (UncheckedIOException e) {
      return doubt ? Claim.Verdict.UNKNOWN : Claim.Verdict.NO;
    }
    JsonNode data = reply.path("data");
    if (!reply.path("ok").asBoolean()) {
      boolean refused = REFUSALS.contains(reply.path("error").path("code").asText());
      return refused && !doubt ? Claim.Verdict.NO : Claim.Verdict.UNKNOWN;
    }
    if (data.isObject() && !data.has("failedStepIndex")) {
      return Claim.Verdict.SUCCESS;
    }
    boolean proven = !request.traits().sequence() || data.path("completedSteps").asInt() > 0;
    return proven ? Claim.Verdict.YES : Claim.Verdict.UNKNOWN;
  }

  private JsonNode attempt(Request request, String id) {
    beforeAttempt.run();
    try {
      return post(request, id);
    } catch (IOException e) {
      doubt |= !(e instanceof ConnectException);
      throw new UncheckedIOException(e);
    }
  }

  private JsonNode post(Request request, String id) throws IOException {
    okhttp3.Request post =
        new okhttp3.Request.Builder()
            .url(endpoint.commandUrl())
            .header(Transport.TOKEN_HEADER, endpoint.token().reveal())
            .post(RequestBody.create(request.body(id), JSON))
            .build();
    try (Response response = http.newCall(post).execute()) {
      JsonNode reply = Json.mapper().readTree(response.body().bytes());
      if (!reply.has("ok")) {
        throw new IOException("HTTP " + response.code() + " without a reply");
      }
      return reply;
    }
  }

  @Override
  public void close() {
    http.connectionPool().evictAll();
  }
}
