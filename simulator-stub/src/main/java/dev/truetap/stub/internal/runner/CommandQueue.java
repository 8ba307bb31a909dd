package dev.truetap.stub.internal.runner;

import dev.truetap.stub.internal.device.StubFolder.Limits;
import dev.truetap.stub.internal.fault.Fault;
import dev.truetap.stub.internal.json.Json;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands one at a time on a main thread, under a watchdog. Work that the watchdog gives up
 * on still finishes, and until then every other command is turned away.
 */
final class CommandQueue {
  private static final int POLL_MS = 10;

  /**
   * A command that has been let in: {@code start} lets it run in its turn, unless its id was known.
   */
  record Ticket(CompletableFuture<Reply> result, Runnable start) {}

  private final ExecutorService queue = Executors.newSingleThreadExecutor();
  private final ExecutorService main = Executors.newSingleThreadExecutor();
  private final Journal journal = new Journal();
  private final Commands commands;
  private final Lifetime lifetime;
  private final Limits limits;
  private final RunnerLog log;
  private volatile Future<?> abandoned = CompletableFuture.completedFuture(true);
  private long abandonedAt;

  CommandQueue(Commands commands, Lifetime lifetime, Limits limits, RunnerLog log) {
    this.commands = commands;
    this.lifetime = lifetime;
    this.limits = limits;
    this.log = log;
  }

  boolean isMainThreadBusy() {
    return !abandoned.isDone();
  }

  /** Commands run in the order in which they were accepted, whichever connection is the quicker. */
  synchronized Ticket admit(Command command, FaultPlan faults) {
    CompletableFuture<Reply> result = new CompletableFuture<>();
    // The real runner turns a bad token away before its journal hears of the command.
    if (command.isInline() || isUnauthorized(faults.find(Fault.Action.ERROR))) {
      return new Ticket(result, () -> result.complete(perform(command, faults)));
    }
    CompletableFuture<Reply> earlier = journal.admit(command, result);
    if (earlier != null) {
      note(
          earlier.isDone() ? "COMMAND_ALREADY_FINISHED" : "COMMAND_COALESCED", command, faults, "");
      return new Ticket(earlier, () -> {});
    }
    note("COMMAND_ACCEPTED", command, faults, "");
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    queue.execute(
        () -> {
          released.join();
          result.complete(run(command, faults));
        });
    return new Ticket(result, () -> released.complete(true));
  }

  private static boolean isUnauthorized(@Nullable Fault error) {
    return error != null && error.isBeforeEffect() && error.code().equals("UNAUTHORIZED");
  }

  private Reply run(Command command, FaultPlan faults) {
    lifetime.stopHereIfFrozen();
    boolean busy = isMainThreadBusy();
    journal.start(command, !busy && !isTurnedAway(faults.find(Fault.Action.ERROR)));
    Reply reply = busy ? turnAway() : watch(command, faults);
    lifetime.stopHereIfFrozen();
    Fault leftover = busy ? null : faults.strike(Fault.Action.BUSY);
    if (leftover != null) {
      abandon(main.submit(() -> drain(leftover.millis(), faults)));
    }
    journal.finish(command, reply, faults);
    if (reply.status() == 500) {
      note("COMMAND_FAILED", command, faults, " error=" + reply.payload().path("message").asText());
    } else {
      note("COMMAND_COMPLETED", command, faults, reply.ok() ? " ok=1" : " ok=0");
    }
    return reply;
  }

  /** The real runner gives these two answers before a command reaches its main thread. */
  private static boolean isTurnedAway(@Nullable Fault error) {
    return error != null
        && error.isBeforeEffect()
        && (error.code().equals("RUNNER_BUSY") || error.code().equals("RUNNER_WEDGED"));
  }

  /** Holds the main thread, as a capture does that the runner has stopped waiting for. */
  private static void drain(long millis, FaultPlan faults) {
    double end = Pause.uptimeMs() + (double) millis;
    while (Pause.uptimeMs() < end && !faults.cleared().getAsBoolean()) {
      Pause.millis(POLL_MS);
    }
  }

  private void abandon(Future<?> work) {
    abandonedAt = System.nanoTime();
    abandoned = work;
  }

  private Reply turnAway() {
    long stuckMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - abandonedAt);
    String code = stuckMs > limits.wedgeMs() ? "RUNNER_WEDGED" : "RUNNER_BUSY";
    return Reply.failure(
        200, code, "the main thread has been held by an abandoned command for " + stuckMs + " ms");
  }

  private Reply watch(Command command, FaultPlan faults) {
    long limit = command.is("alert") ? Alerts.watchdogMs(command) : limits.mainThreadMs();
    Future<Reply> work = main.submit(() -> perform(command, faults));
    try {
      return work.get(limit, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      abandon(work);
      return Reply.failure(500, "MAIN_THREAD_TIMEOUT", "main thread execution timed out");
    } catch (ExecutionException e) {
      return Reply.failure(500, "COMMAND_FAILED", "the stub failed: " + e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Reply.failure(500, "COMMAND_FAILED", "the stub was interrupted");
    }
  }

  private Reply perform(Command command, FaultPlan faults) {
    for (Fault fault : faults.faults()) {
      if (fault.holdsQueue()) {
        faults.fire(fault);
        Pause.millis((double) fault.millis());
      }
    }
    lifetime.stopHereIfFrozen();
    Fault error = faults.find(Fault.Action.ERROR);
    if (error != null && error.isBeforeEffect()) {
      faults.fire(error);
      return failure(error);
    }
    Reply reply = command.isInline() ? inline(command) : commands.run(command, faults);
    for (Fault fault : faults.faults()) {
      reply = altered(reply, fault, faults);
    }
    return reply;
  }

  private Reply inline(Command command) {
    if (!command.problem().isEmpty()) {
      return Reply.failure(
          400, "INVALID_ARGS", "runner command payload is invalid: " + command.problem());
    }
    if (command.is("uptime")) {
      return Reply.of(Json.object());
    }
    String id = command.fields().text("statusCommandId", "").strip();
    return id.isEmpty()
        ? Reply.failure(200, "INVALID_ARGS", "status requires statusCommandId")
        : Reply.of(journal.status(id));
  }

  private static Reply altered(Reply reply, Fault fault, FaultPlan faults) {
    Reply altered =
        switch (fault.action()) {
          case ERROR -> failure(fault);
          case DATA -> Reply.of(fault.data());
          case FATAL ->
              reply.with(
                  Json.object().put("runnerFatal", true).put("runnerFatalReason", fault.message()));
          default -> null;
        };
    if (altered == null) {
      return reply;
    }
    faults.fire(fault);
    return altered;
  }

  private static Reply failure(Fault error) {
    int usual =
        switch (error.code()) {
          case "UNAUTHORIZED" -> 401;
          case "MAIN_THREAD_TIMEOUT", "COMMAND_FAILED" -> 500;
          default -> 200;
        };
    return Reply.failure(
        error.status() == 0 ? usual : error.status(), error.code(), error.message());
  }

  private void note(String event, Command command, FaultPlan faults, String rest) {
    if (faults.logs()) {
      log.event(event + " command=" + command.name() + " commandId=" + command.id() + rest);
    }
  }
}
