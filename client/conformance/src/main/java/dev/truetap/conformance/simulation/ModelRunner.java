package dev.truetap.conformance.simulation;

import dev.truetap.Attempt;
import dev.truetap.StubFault;
import dev.truetap.conformance.simulation.Fault.Strike;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One runner process in the model: its port, its serial queue and its journal. */
final class ModelRunner {
  private static final int WORK_MILLIS = 20;
  private static final int MAIN_THREAD_MILLIS = 30_000;

  private final ModelClock clock;
  private final CallRecord record;
  private final ModelLog log;
  private final boolean directBlocked;
  private final Map<String, ModelReply> journal = new HashMap<>();
  private final List<ModelExchange> open = new ArrayList<>();
  private final List<Span> shut = new ArrayList<>();
  private boolean dead;
  private long stoppedAt = ModelClock.NEVER;
  private long queueFreeAt;
  private long abandonedUntil;
  private long proofAt = ModelClock.NEVER;

  ModelRunner(ModelClock clock, CallRecord record, ModelLog log, boolean directBlocked) {
    this.clock = clock;
    this.record = record;
    this.log = log;
    this.directBlocked = directBlocked;
  }

  ModelLog log() {
    return log;
  }

  /** When the journal first held proof about a mutation. */
  long proofAt() {
    return proofAt;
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
      if (!strikes.isEmpty() && exchange.order().type() == Fault.RequestType.STATUS) {
        record.spoiltQuestion(clock.nanoTime());
      }
      exchange.begin(this, strikes);
    }
  }

  void accept(ModelRequest order) {
    if (!order.inline()) {
      journal.put(order.id(), ModelReply.ACCEPTED);
    }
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
    at(start, () -> journal.put(order.id(), ModelReply.STARTED));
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
          : journal.getOrDefault(order.subject(), ModelReply.NOT_ACCEPTED);
    }
    order.touches().subList(0, steps).forEach(record::effect);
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
    if (strikes.stream().anyMatch(strike -> strike.memory() == Fault.Memory.EVICTED)) {
      journal.remove(order.id());
    } else {
      boolean retained = strikes.stream().allMatch(strike -> strike.memory() == Fault.Memory.WHOLE);
      ModelReply status = answer.journalled(order, retained);
      journal.put(order.id(), status);
      proofAt = status.proof() ? Math.min(proofAt, clock.nanoTime()) : proofAt;
    }
    if (answer.ok() && strikes.stream().allMatch(Strike::logged)) {
      log.completed(order);
    }
  }
}
