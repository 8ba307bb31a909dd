package dev.truetap.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Attempt;
import dev.truetap.DispatchListener;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Engine;
import dev.truetap.internal.dispatch.Health;
import dev.truetap.internal.dispatch.Limits;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.dispatch.Runner;
import dev.truetap.internal.dispatch.RunnerLog;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.CallOptions;
import dev.truetap.internal.operation.LocalExecutor;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.Observation.LogProgress;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.transport.Transport;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * A ledger on a real disk, with a runner and a clock in memory, so that a test can stop time or the
 * caller at any point. Real deaths are the business of the conformance arms.
 */
final class Desk implements Session, Transport, Clock {
  static final String OK = "{\"ok\":true,\"data\":{\"n\":1}}";
  static final Request TAP = new Requests("app").tap(1, 2);
  static final Request OTHER_TAP = new Requests("app").tap(3, 4);

  final Ledger ledger;

  /** The replies to the coming mutations. When there are none left, they succeed. */
  final Deque<String> replies = new ArrayDeque<>();

  final Map<String, String> journal = new HashMap<>();
  final Set<String> logged = new HashSet<>();
  final List<String> sent = new ArrayList<>();
  Runnable onSend = () -> {};
  Runnable onClaim = () -> {};
  boolean losesReplies;
  String runnerId = "first";
  String identity = "simulator";
  long millis = 1_800_000_000_000L;

  private final Health health = new Health(() -> {});
  private final Engine engine = new Engine(this, this, Limits.DEFAULT, new DispatchListener() {});

  Desk(Path folder) {
    ledger = new Ledger(folder, this);
  }

  static String error(String code) {
    return "{\"ok\":false,\"error\":{\"code\":\"" + code + "\",\"message\":\"m\"}}";
  }

  ExecutorDevice calls() {
    return new ExecutorDevice(
        new LocalExecutor(engine, ledger, ledger.folder()),
        new CallOptions("app", Duration.ofSeconds(45), null, null, null));
  }

  Deadline deadline() {
    return engine.deadline(Duration.ofSeconds(45));
  }

  Receipt run(String key, Request... requests) {
    return calls().withKey(key).run((Operation.Mutation) context -> Plan.of(List.of(requests)));
  }

  Failure fail(String key, Request... requests) {
    return failure(() -> run(key, requests));
  }

  static Failure failure(ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(thrown).isInstanceOf(Failure.class);
    return (Failure) thrown;
  }

  /** Leaves the key's file as it was when the call's last mutation reached the runner. */
  void dieDuring(String key, Runnable call) throws IOException {
    List<byte[]> seen = new ArrayList<>();
    onSend = () -> seen.add(Failure.guard(() -> Files.readAllBytes(ledger.path(key))));
    catchThrowable(call::run);
    onSend = () -> {};
    Files.write(ledger.path(key), seen.get(seen.size() - 1));
  }

  void die(String key, Request... requests) throws IOException {
    dieDuring(key, () -> run(key, requests));
  }

  Entry entry(String key) {
    return ledger.peek(key).orElseThrow();
  }

  @Override
  public Outcome attempt(byte[] body, Duration timeout) {
    JsonNode request = Failure.guard(() -> Json.tree(body));
    String command = request.path("command").asText();
    if (command.equals("uptime")) {
      return reply(OK);
    }
    if (command.equals("status")) {
      return reply(status(journal.get(request.path("statusCommandId").asText())));
    }
    if (request.has(Request.ROLE)) {
      // This runner knows no fences, so a key stays in doubt until a test brings proof.
      return Outcome.ofResponse(400, true, error("INVALID_ARGS").getBytes(UTF_8));
    }
    String id = request.path("commandId").asText();
    String reply = replies.isEmpty() ? OK : replies.remove();
    sent.add(id);
    onSend.run();
    if (losesReplies) {
      return new Outcome.Lost(Outcome.Loss.BROKEN, "lost");
    }
    journal.put(id, reply);
    return reply(reply);
  }

  private static String status(String reply) {
    ObjectNode data = Json.object().put("lifecycleState", "notAccepted");
    if (reply != null && reply.startsWith("{\"ok\":true")) {
      data.put("lifecycleState", "completed").put("lifecycleResponseJson", reply);
    } else if (reply != null) {
      JsonNode error = Failure.guard(() -> Json.tree(reply.getBytes(UTF_8))).path("error");
      data.put("lifecycleState", "failed").set("lifecycleErrorCode", error.path("code"));
    }
    return "{\"ok\":true,\"data\":" + data + "}";
  }

  private static Outcome reply(String json) {
    return Outcome.ofResponse(200, true, json.getBytes(UTF_8));
  }

  @Override
  public Optional<Runner> runner() {
    RunnerLog log = id -> new Observation.LogRead(logged.contains(id), LogProgress.GROWING);
    return Optional.of(new Runner(runnerId, List.of(this), log));
  }

  @Override
  public Attempt.Route route() {
    return Attempt.Route.DIRECT;
  }

  @Override
  public String identity() {
    return identity;
  }

  @Override
  public void claim(Deadline deadline) {
    onClaim.run();
  }

  @Override
  public boolean restartable() {
    return false;
  }

  @Override
  public StartResult start(Deadline deadline) {
    throw new AssertionError("Nothing here may start a runner");
  }

  @Override
  public Health health() {
    return health;
  }

  @Override
  public Optional<Simctl> simctl() {
    return Optional.empty();
  }

  @Override
  public void close() {}

  @Override
  public long nanoTime() {
    return (millis - 1_800_000_000_000L) * 1_000_000;
  }

  @Override
  public long epochMillis() {
    return millis;
  }

  @Override
  public void sleep(Duration duration) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    millis += Math.max(1, duration.toMillis());
  }
}
