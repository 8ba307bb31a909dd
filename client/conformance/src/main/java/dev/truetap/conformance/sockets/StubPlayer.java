package dev.truetap.conformance.sockets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Attempt;
import dev.truetap.Device;
import dev.truetap.DispatchListener;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.simulation.CallShape;
import dev.truetap.conformance.simulation.Client;
import dev.truetap.conformance.simulation.Fault;
import dev.truetap.conformance.simulation.Schedule;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.policy.StartResult;
import dev.truetap.internal.session.AttachedSession;
import dev.truetap.internal.stub.RecordFile;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.transport.Endpoint;
import dev.truetap.internal.wire.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** One stub simulator, on which calls are played one after another. */
final class StubPlayer implements AutoCloseable {

  /** A real clock on a busy machine can show only gross overruns. The model checks exactly. */
  private static final Duration SLACK = Duration.ofSeconds(15);

  private final StubSimulator stub;
  private final Path home;
  private final Device device;
  private final Session session;
  private final Map<String, Long> offsets = new HashMap<>();
  private final List<Pending> played = new ArrayList<>();

  /** A call whose effects are counted at the very end, so that a straggler still counts. */
  private record Pending(
      ScheduledCall call, Claim claim, List<String> mutationIds, boolean late, boolean overspent) {}

  StubPlayer(Path folder) {
    stub = StubSimulator.in(folder.resolve("stub"));
    home = folder.resolve("home");
    device = Truetap.builder().target(stub.target()).home(home).timeout(Harness.PATIENCE).open();
    session = ExecutorDevice.local(device).engine().session();
  }

  void play(ScheduledCall call) throws IOException, InterruptedException {
    if (played.isEmpty()) {
      device.activate();
    }
    newLines("requests.jsonl");
    String process = session.runner().orElseThrow().id();
    AtomicInteger restarts = new AtomicInteger();
    long began = System.nanoTime();
    Claim claim;
    long took;
    try (Supervisor supervisor = call.revived() ? new Supervisor(stub, home) : null) {
      Runnable revive = supervisor == null ? () -> {} : supervisor::revive;
      if (supervisor != null && call.schedule().initialState() == Schedule.InitialState.DEAD) {
        supervisor.killed();
      }
      claim =
          call.client() == ScheduledCall.ClientKind.TRUETAP
              ? truetap(call, restarts, revive)
              : plain(call, revive);
      took = System.nanoTime() - began;
      settle(call, process, supervisor != null && supervisor.replacedRunner());
    }
    Duration limit =
        call.timeout().plus(SLACK).plusMillis((long) restarts.get() * Schedule.ALLOWANCE_MILLIS);
    boolean late = took > limit.toNanos();
    List<String> ids =
        newLines("requests.jsonl").stream()
            .filter(line -> Set.of("tap", "sequence").contains(line.path("command").asText()))
            .map(line -> line.path("commandId").asText())
            .toList();
    played.add(new Pending(call, claim, ids, late, restarts.get() > call.schedule().restarts()));
  }

  private Claim truetap(ScheduledCall call, AtomicInteger restarts, Runnable revive)
      throws IOException {
    Schedule schedule = call.schedule();
    try (Session attached = new AttachedSession(endpoint(), null)) {
      Session used = schedule.attached() ? attached : session;
      stage(call);
      used.health().restore(schedule.initialState().health(System.currentTimeMillis()));
      DispatchListener listener =
          new DispatchListener() {
            @Override
            public void onAttempt(Attempt attempt) {
              if (schedule.attached()) {
                revive.run();
              }
            }

            @Override
            public void onRestart(String reason) {
              restarts.incrementAndGet();
            }
          };
      return Client.TRUETAP.call(schedule, used, Clock.SYSTEM, listener);
    }
  }

  private Claim plain(ScheduledCall call, Runnable revive) throws IOException {
    try (PlainClient client = new PlainClient(call.client(), endpoint(), call.timeout(), revive)) {
      if (call.schedule().initialState() != Schedule.InitialState.COLD) {
        client.warmUp();
      }
      stage(call);
      return client.call(call.schedule().shape());
    }
  }

  private void stage(ScheduledCall call) throws IOException {
    stub.inject(FaultTranslator.of(call.schedule()));
    if (call.schedule().initialState() == Schedule.InitialState.DEAD) {
      Harness.process(stub, "runner").ifPresent(ProcessHandle::destroyForcibly);
      // On a busy machine a killed process can keep its sockets for a while.
      int port = endpoint().commandUrl().port();
      Harness.await("the end of the runner", () -> Harness.refuses(port));
    }
  }

  /** The lines that the stub has added to one of its records since the last call. */
  private List<JsonNode> newLines(String name) throws IOException {
    List<JsonNode> lines = new ArrayList<>();
    long from = offsets.getOrDefault(name, 0L);
    offsets.put(
        name, RecordFile.forEach(stub.folder().resolve(name), from, JsonNode.class, lines::add));
    return lines;
  }

  /** Lets what is in flight land, and leaves a sound runner with no faults for the next call. */
  private void settle(ScheduledCall call, String process, boolean replaced)
      throws IOException, InterruptedException {
    stub.inject(StubFault.of("clear"));
    Set<String> struck = new HashSet<>();
    for (JsonNode strike : newLines("fired.jsonl")) {
      if (strike.has("error")) {
        throw new IOException("The stub refused a fault of seed " + call.seed() + ": " + strike);
      }
      struck.add(strike.path("action").asText());
    }
    boolean sameLife = session.runner().filter(runner -> runner.id().equals(process)).isPresent();
    boolean spoilt = struck.contains("freeze") || (sameLife && struck.contains("die"));
    if (!spoilt && struck.contains("late")) {
      // A request that is not yet accepted shows nowhere, so only time can tell that it has come.
      Clock.SYSTEM.sleep(FaultTranslator.longestDelay(call.schedule()));
    }
    boolean heldBack = struck.contains("delay") || struck.contains("late");
    if (spoilt || replaced || !drained() || (heldBack && canSilenceRunner(call))) {
      restart();
    }
  }

  /** Such a fault can strike a command that was held back just after the runner has drained. */
  private static boolean canSilenceRunner(ScheduledCall call) {
    Set<Fault.Kind> kinds = Set.of(Fault.Kind.SHUT_PORT, Fault.Kind.DIE, Fault.Kind.FREEZE);
    return call.schedule().faults(Fault.Strike.class).stream()
        .anyMatch(strike -> kinds.contains(strike.kind()));
  }

  /** Another program can take a port that a fault has shut, which fails one start and no more. */
  private void restart() throws IOException, InterruptedException {
    if (session.start(Deadline.after(Harness.PATIENCE)) instanceof StartResult.Failed
        && session.start(Deadline.after(Harness.PATIENCE)) instanceof StartResult.Failed failed) {
      throw new IOException(failed.why());
    }
  }

  /** A read waits in the runner's one queue behind all that was accepted before it. */
  private boolean drained() {
    byte[] read = CallShape.READ.requests().get(0).body(UUID.randomUUID().toString());
    return session
        .runner()
        .map(runner -> runner.transport(Attempt.Route.DIRECT).attempt(read, Harness.PATIENCE))
        .filter(outcome -> outcome instanceof Outcome.Replied)
        .isPresent();
  }

  private Endpoint endpoint() throws IOException {
    return Harness.runner(home, stub).endpoint();
  }

  /** All calls so far, with the effects that the app recorded under their command ids. */
  List<ScheduledCall.Played> results() throws IOException {
    Map<String, List<Integer>> touches = new HashMap<>();
    for (JsonNode effect : newLines("effects.jsonl")) {
      if (effect.has("x")) {
        touches
            .computeIfAbsent(effect.path("commandId").asText(), id -> new ArrayList<>())
            .add(effect.path("x").asInt());
      }
    }
    List<ScheduledCall.Played> results = new ArrayList<>();
    for (Pending pending : played) {
      List<Integer> own = new ArrayList<>();
      for (String id : Set.copyOf(pending.mutationIds())) {
        own.addAll(Objects.requireNonNullElse(touches.remove(id), List.of()));
      }
      results.add(new ScheduledCall.Played(pending.call(), pending.claim(), truth(pending, own)));
    }
    if (!touches.isEmpty()) {
      throw new IOException("No call accounts for the effects of " + touches.keySet());
    }
    return results;
  }

  private static Truth truth(Pending pending, List<Integer> touches) {
    CallShape shape = pending.call().schedule().shape();
    List<String> ids = pending.mutationIds();
    long mutations = shape.requests().stream().filter(one -> one.traits().mutating()).count();
    boolean repeated = Set.copyOf(ids).size() < ids.size() || ids.size() > mutations;
    return new Truth(
        IntStream.rangeClosed(1, shape.touches())
            .mapToObj(touch -> Collections.frequency(touches, touch))
            .toList(),
        repeated ? 2 : Math.min(1, ids.size()),
        false,
        pending.late(),
        pending.overspent());
  }

  @Override
  public void close() {
    device.close();
  }
}
