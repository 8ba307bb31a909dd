package dev.truetap.conformance.simulation;

import dev.truetap.Attempt;
import dev.truetap.StubFault;
import dev.truetap.conformance.simulation.Fault.Strike;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** One runner process in the model: its port, its serial queue and its journal. */
final class ModelRunner {
  private static final int WORK_MILLIS = 20;
  private static final int MAIN_THREAD_MILLIS = 30_000;

  private final ModelClock clock;
  private final CallRecord record;
  private final ModelLog log;
  private final boolean directBlocked;
  private final ModelJournal journal;
  private final Runnable onDeath;
  private final List<ModelExchange> open = new ArrayList<>();
  private final List<Span> shut = new ArrayList<>();
  private boolean dead;
  private long stoppedAt = ModelClock.NEVER;
  private long queueFreeAt;
  private long abandonedUntil;
  private long heldUntil;

  ModelRunner(
      ModelClock clock, CallRecord record, ModelLog log, boolean directBlocked, Runnable onDeath) {
    this.journal = new ModelJournal(clock);
    this.onDeath = onDeath;
    this.clock = clock;
    this.record = record;
    this.log = log;
    this.directBlocked = directBlocked;
  }

  ModelLog log() {
    return log;
  }

  ModelJournal journal() {
    return journal;
  }

  /** Until when slow work held its queue or its main thread. */
  long heldUntil() {
    return heldUntil;
  }

  boolean listens(Attempt.Route route) {
    long now = clock.nanoTime();
    return !dead && opensTo(route, new Span(now, now));
  }

  /** Whether it would have answered on this route for the whole of that time. */
  boolean serves(Attempt.Route route, Span span) {
    return stoppedAt > span.to() && opensTo(route, span);
  }

  List<Span> shutSpans() {
    return shut;
  }

  private boolean opensTo(Attempt.Route route, Span span) {
    return !(directBlocked && route == Attempt.Route.DIRECT) && !span.meetsAny(shut);
  }

  boolean stoppedBy(long time) {
    return stoppedAt <= time;
  }

  boolean running() {
    return stoppedAt == ModelClock.NEVER;
  }

  /** Does something later, unless the process has stopped by then. */
  void after(long millis, Runnable action) {
    at(clock.nanoTime() + ModelClock.nanos(millis), action);
  }

  private void at(long time, Runnable action) {
    clock.at(
        time,
        () -> {
          if (running()) {
            action.run();
          }
        });
  }

  void freeze() {
    stoppedAt = Math.min(stoppedAt, clock.nanoTime());
  }

  void die() {
    if (!dead) {
      onDeath.run();
    }
    freeze();
    dead = true;
    open.forEach(ModelExchange::hangUp);
    log.end();
  }

  void shutPort(int millis) {
    long now = clock.nanoTime();
    shut.add(new Span(now, millis < 0 ? ModelClock.NEVER : now + ModelClock.nanos(millis)));
  }

  void receive(ModelExchange exchange, FaultPicker script) {
    record.arrival(exchange.order());
    open.removeIf(ModelExchange::over);
    open.add(exchange);
    if (running()) {
      List<Strike> strikes = script.pick(exchange.order());
      if (!strikes.isEmpty()) {
        record.struck(exchange.order().type(), clock.nanoTime());
      }
      exchange.begin(this, strikes);
    }
  }

  /** Returns whether the request is to run. If not, it is answered for the holder of its id. */
  boolean accept(ModelRequest order, Consumer<ModelReply> otherwise) {
    boolean runs = order.inline() || journal.claim(order, otherwise);
    record.accepted(order, runs);
    return runs;
  }

  /** Runs the command in its turn. Work that outlasts the watchdog is answered, and goes on. */
  void run(ModelRequest order, List<Strike> strikes, Consumer<ModelReply> reply) {
    if (order.inline()) {
      reply.accept(perform(order, strikes));
      return;
    }
    Consumer<ModelReply> finish =
        answer -> {
          finish(order, strikes, answer);
          reply.accept(answer);
        };
    long start = Math.max(clock.nanoTime(), queueFreeAt);
    if (start < abandonedUntil) {
      at(start, () -> finish.accept(ModelReply.error("RUNNER_BUSY", order)));
      return;
    }
    int held = strikes.stream().filter(ModelExchange::holdsQueue).mapToInt(Strike::amount).sum();
    long end = start + ModelClock.nanos(WORK_MILLIS + (long) held);
    queueFreeAt = Math.min(end, start + ModelClock.nanos(MAIN_THREAD_MILLIS));
    heldUntil = held > 0 ? end : heldUntil;
    at(start, () -> journal.start(order));
    if (end == queueFreeAt) {
      at(end, () -> finish.accept(perform(order, strikes)));
    } else {
      abandonedUntil = end;
      at(queueFreeAt, () -> finish.accept(ModelReply.error("MAIN_THREAD_TIMEOUT", order)));
      at(end, () -> perform(order, strikes));
    }
  }

  private ModelReply perform(ModelRequest order, List<Strike> strikes) {
    int steps = order.touches().size();
    boolean fatal = false;
    for (Strike strike : strikes) {
      String code = strike.kind().code();
      if (code != null && strike.phase().compareTo(StubFault.Phase.AFTER_EFFECT) < 0) {
        return ModelReply.error(code, order);
      }
      if (strike.kind() == Fault.Kind.FAIL_STEP && steps == order.touches().size()) {
        steps = strike.amount();
      }
      fatal |= strike.kind() == Fault.Kind.FATAL;
    }
    if (order.inline()) {
      return order.type() == Fault.RequestType.UPTIME
          ? ModelReply.EMPTY
          : journal.status(order.subject());
    }
    if (order.type() == Fault.RequestType.FENCE || order.type() == Fault.RequestType.WITNESS) {
      return ModelReply.error("INVALID_ARGS", order);
    }
    record.effects(order, steps);
    ModelReply answer = ModelReply.done(order, steps, fatal);
    for (Strike strike : strikes) {
      String code = strike.kind().code();
      if (code != null) {
        answer = ModelReply.error(code, order);
      } else if (strike.kind() == Fault.Kind.UNUSABLE) {
        answer = ModelReply.unusable(order);
      }
    }
    return answer;
  }

  private void finish(ModelRequest order, List<Strike> strikes, ModelReply answer) {
    Fault.Memory memory =
        strikes.stream()
            .map(Strike::memory)
            .max(Comparator.naturalOrder())
            .orElse(Fault.Memory.WHOLE);
    journal.finish(order, answer, memory);
    record.finished(order, answer, memory);
    if (answer.ok() && strikes.stream().allMatch(Strike::logged)) {
      log.completed(order);
    }
  }
}
