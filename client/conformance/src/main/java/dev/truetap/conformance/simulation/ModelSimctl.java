package dev.truetap.conformance.simulation;

import dev.truetap.StubFault;
import dev.truetap.conformance.simulation.Fault.Strike;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.ChildTag;
import dev.truetap.internal.process.Children;
import dev.truetap.internal.process.Simctl;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** simctl in the model. It is ended at a timeout or an interrupt, and outlives a killed caller. */
final class ModelSimctl implements Children {
  private static final int WORK_MILLIS = 200;
  private static final long ANY_PID = 4711;

  private final ModelSession session;
  private final Set<String> running = new HashSet<>();

  ModelSimctl(ModelSession session) {
    this.session = session;
  }

  @Override
  public Child.Result run(
      List<String> line, Simctl.Command command, Duration timeout, @Nullable ChildTag tag) {
    String id = tag == null ? "" : tag.id();
    CallRecord record = session.record();
    ModelRequest order = ModelRequest.simctl(id, record.use());
    session.caller().sending();
    record.written(order, null, session.clock().nanoTime(), session.deadline());
    if (Thread.currentThread().isInterrupted()) {
      return new Child.NotStarted("interrupted");
    }
    record.arrival(order);
    Strike strike = session.script().pick(order).stream().findFirst().orElse(null);
    Fault.Kind kind = strike == null ? null : strike.kind();
    boolean early = strike != null && strike.phase().compareTo(StubFault.Phase.AFTER_EFFECT) < 0;
    int delay = strike != null && kind == Fault.Kind.DELAY ? strike.amount() : 0;
    running.add(id);
    if (!early || kind == Fault.Kind.DELAY) {
      session
          .clock()
          .after(
              WORK_MILLIS / 2 + (early ? delay : 0),
              () -> {
                if (running.contains(id)) {
                  record.effects(order, 1);
                }
              });
    }
    session.clock().after(WORK_MILLIS + delay, () -> running.remove(id));
    session.clock().await(() -> !running.contains(id), timeout);
    if (running.contains(id)) {
      if (!session.caller().dead()) {
        end(id);
      }
      return new Child.Stopped();
    }
    if (kind == Fault.Kind.RECORDED_FAILURE) {
      return exited(1, "An error was encountered processing the command");
    }
    record.handedProof();
    return kind == Fault.Kind.NOT_FOUND ? exited(148, "Invalid device: model") : exited(0, "");
  }

  private static Child.Result exited(int status, String stderr) {
    return new Child.Exited(status, ByteBuffer.allocate(0), false, stderr);
  }

  @Override
  public Optional<Long> running(String id) {
    return running.contains(id) ? Optional.of(ANY_PID) : Optional.empty();
  }

  @Override
  public boolean end(String id) {
    running.remove(id);
    return true;
  }
}
