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

  private final World world;
  private final Chronicle chronicle;
  private final ModelLog log;
  private final boolean directBlocked;
  private final Map<String, Answer> journal = new HashMap<>();
  private final List<ModelExchange> open = new ArrayList<>();
  private final List<Span> shut = new ArrayList<>();
  private boolean dead;
  private long stoppedAt = World.NEVER;
  private long queueFreeAt;
  private long abandonedUntil;
  private long proofAt = World.NEVER;

  ModelRunner(World world, Chronicle chronicle, ModelLog log, boolean directBlocked) {
    this.world = world;
    this.chronicle = chronicle;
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
    long now = world.nanoTime();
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
    return stoppedAt == World.NEVER;
  }

  /** Does something later, unless the process has stopped by then. */
  void after(long millis, Runnable action) {
    at(world.nanoTime() + World.nanos(millis), action);
  }

  private void at(long time, Runnable action) {
    world.at(
        time,
        () -> {
          if (running()) {
            action.run();
          }
        });
  }

  void freeze() {
    stoppedAt = Math.min(stoppedAt, world.nanoTime());
  }

  void die() {
    freeze();
    dead = true;
    open.forEach(ModelExchange::hangUp);
    log.end();
  }

  void shutPort(int millis) {
    long now = world.nanoTime();
    shut.add(new Span(now, millis < 0 ? World.NEVER : now + World.nanos(millis)));
  }

  void receive(ModelExchange exchange, Script script) {
    chronicle.arrival(exchange.order());
    open.removeIf(ModelExchange::over);
    open.add(exchange);
    if (running()) {
      List<Strike> hand = script.deal(exchange.order());
      if (!hand.isEmpty() && exchange.order().aim() == Fault.Aim.STATUS) {
        chronicle.spoiltQuestion(world.nanoTime());
      }
      exchange.begin(this, hand);
    }
  }

  void accept(Order order) {
    if (!order.inline()) {
      journal.put(order.id(), Answer.ACCEPTED);
    }
  }

  /** Runs the command in its turn. Work that outlasts the watchdog is answered, and goes on. */
  void run(Order order, List<Strike> hand, Consumer<Answer> reply) {
    if (order.inline()) {
      reply.accept(perform(order, hand));
      return;
    }
    Consumer<Answer> finish =
        answer -> {
          finish(order, hand, answer);
          reply.accept(answer);
        };
    long start = Math.max(world.nanoTime(), queueFreeAt);
    if (start < abandonedUntil) {
      at(start, () -> finish.accept(Answer.error("RUNNER_BUSY", order)));
      return;
    }
    int held = hand.stream().filter(ModelExchange::holdsQueue).mapToInt(Strike::amount).sum();
    long end = start + World.nanos(WORK_MILLIS + (long) held);
    queueFreeAt = Math.min(end, start + World.nanos(MAIN_THREAD_MILLIS));
    at(start, () -> journal.put(order.id(), Answer.STARTED));
    if (end == queueFreeAt) {
      at(end, () -> finish.accept(perform(order, hand)));
    } else {
      abandonedUntil = end;
      at(queueFreeAt, () -> finish.accept(Answer.error("MAIN_THREAD_TIMEOUT", order)));
      at(end, () -> perform(order, hand));
    }
  }

  private Answer perform(Order order, List<Strike> hand) {
    int steps = order.touches().size();
    boolean fatal = false;
    for (Strike strike : hand) {
      String code = strike.blow().code();
      if (code != null && strike.phase().compareTo(StubFault.Phase.AFTER_EFFECT) < 0) {
        return Answer.error(code, order);
      }
      if (strike.blow() == Fault.Kind.FAIL_STEP && steps == order.touches().size()) {
        steps = strike.amount();
      }
      fatal |= strike.blow() == Fault.Kind.FATAL;
    }
    if (order.inline()) {
      return order.aim() == Fault.Aim.UPTIME
          ? Answer.EMPTY
          : journal.getOrDefault(order.subject(), Answer.NOT_ACCEPTED);
    }
    order.touches().subList(0, steps).forEach(chronicle::effect);
    Answer answer = Answer.done(order, steps, fatal);
    for (Strike strike : hand) {
      String code = strike.blow().code();
      if (code != null) {
        answer = Answer.error(code, order);
      } else if (strike.blow() == Fault.Kind.UNUSABLE) {
        answer = Answer.unusable(order);
      }
    }
    return answer;
  }

  private void finish(Order order, List<Strike> hand, Answer answer) {
    if (hand.stream().anyMatch(strike -> strike.memory() == Fault.Memory.EVICTED)) {
      journal.remove(order.id());
    } else {
      boolean retained = hand.stream().allMatch(strike -> strike.memory() == Fault.Memory.WHOLE);
      Answer status = answer.journalled(order, retained);
      journal.put(order.id(), status);
      proofAt = status.proof() ? Math.min(proofAt, world.nanoTime()) : proofAt;
    }
    if (answer.ok() && hand.stream().allMatch(Strike::logged)) {
      log.completed(order);
    }
  }
}
