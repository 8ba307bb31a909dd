package dev.truetap.internal.dispatch;

import dev.truetap.Attempt;
import dev.truetap.internal.policy.Decision;
import dev.truetap.internal.policy.Observation;
import dev.truetap.internal.policy.Observation.Tried;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.time.Durations;
import dev.truetap.internal.transport.Flight;
import dev.truetap.internal.transport.Transport;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the attempts of one command, and reports what becomes of each. One that is overdue stays in
 * flight beside the next. One thread uses it at a time.
 */
final class Attempts {
  private final Allowance allowance;
  private final Clock clock;
  private final Consumer<Observation> observer;
  private final Consumer<Attempt> lister;
  private final CallObserver events;

  /** The questions in flight, oldest first. */
  private final List<Question> questions = new ArrayList<>();

  /** What ended during an overdue send. It is listed after that send, on the caller's thread. */
  private final List<Runnable> unlisted = new ArrayList<>();

  private @Nullable Flight overdueSend;

  private record Begun(Decision.Try attempt, Request request, String id, long atNanos) {}

  private record Question(Begun begun, Flight flight) {}

  Attempts(
      Allowance allowance,
      Consumer<Observation> observer,
      Consumer<Attempt> lister,
      CallObserver events) {
    this.allowance = allowance;
    this.clock = allowance.clock();
    this.observer = observer;
    this.lister = lister;
    this.events = events;
  }

  /** Sends the command itself. While its reply is overdue, {@code step} is run again and again. */
  Tried send(Transport transport, Decision.Try attempt, Request request, String id, Runnable step) {
    abandonQuestions();
    Begun begun = new Begun(attempt, request, id, clock.nanoTime());
    Outcome outcome =
        transport.attempt(
            request.body(id),
            timeout(attempt),
            attempt.patience(),
            flight -> {
              overdueSend = flight;
              observer.accept(new Observation.Overdue(attempt.purpose(), attempt.route()));
              while (!flight.ended()) {
                step.run();
              }
            });
    overdueSend = null;
    Tried sent = ended(begun, outcome);
    unlisted.forEach(Runnable::run);
    unlisted.clear();
    observer.accept(sent);
    return sent;
  }

  /** Gives the overdue send this much longer, and then abandons it. */
  void endSend(Duration grace) {
    if (overdueSend != null) {
      clock.await(overdueSend.outcome(), grace);
      overdueSend.end();
    }
  }

  /** Makes any other attempt, and waits for it no longer than its patience. */
  void ask(Transport transport, Decision.Try attempt, Request request, String id) {
    Begun begun = new Begun(attempt, request, id, clock.nanoTime());
    Duration timeout = timeout(attempt);
    if (nothingInFlight() && !Durations.shorter(attempt.patience(), timeout)) {
      observer.accept(ended(begun, transport.attempt(request.body(id), timeout)));
      return;
    }
    Question question = new Question(begun, transport.begin(request.body(id), timeout));
    await(question.flight(), Durations.min(attempt.patience(), timeout));
    if (!question.flight().ended()) {
      questions.add(question);
      observer.accept(new Observation.Overdue(attempt.purpose(), attempt.route()));
      return;
    }
    Tried tried = ended(begun, question.flight().end());
    if (tried.answered()) {
      abandonQuestions(); // Their answers would be older than this one.
    }
    observer.accept(tried);
  }

  /** Sleeps, and says whether it did so to the end, with nothing new to decide on. */
  boolean pause(Duration pause) throws InterruptedException {
    if (pause.isZero()) {
      return true;
    }
    if (nothingInFlight()) {
      clock.sleep(pause);
      return true;
    }
    return await(null, pause);
  }

  /**
   * Waits, and meanwhile reports the questions that end. Returns false as soon as one is answered,
   * the awaited attempt or the overdue send ends, or the thread is interrupted.
   */
  private boolean await(@Nullable Flight awaited, Duration limit) {
    Deadline end = Deadline.after(clock, limit);
    do {
      List<CompletableFuture<?>> outcomes = new ArrayList<>();
      questions.forEach(question -> outcomes.add(question.flight().outcome()));
      if (awaited != null) {
        outcomes.add(awaited.outcome());
      }
      if (overdueSend != null) {
        outcomes.add(overdueSend.outcome());
      }
      clock.await(
          CompletableFuture.anyOf(outcomes.toArray(CompletableFuture<?>[]::new)), end.remaining());
      if (reportEnded()
          || (awaited != null && awaited.ended())
          || (overdueSend != null && overdueSend.ended())
          || Thread.currentThread().isInterrupted()) {
        return false;
      }
    } while (!end.expired());
    return true;
  }

  /** Returns whether one of them was answered. */
  private boolean reportEnded() {
    boolean answered = false;
    for (Question question : List.copyOf(questions)) {
      if (question.flight().ended()) {
        questions.remove(question);
        Tried tried = ended(question.begun(), question.flight().end());
        observer.accept(new Observation.Late(tried));
        answered |= tried.answered();
      }
    }
    return answered;
  }

  /** Ends the questions in flight. They are listed, but are no evidence. */
  void abandonQuestions() {
    for (Question question : questions) {
      ended(question.begun(), question.flight().end());
    }
    questions.clear();
  }

  private boolean nothingInFlight() {
    return questions.isEmpty() && overdueSend == null;
  }

  private Duration timeout(Decision.Try attempt) {
    return allowance.deadline().atMost(attempt.timeout());
  }

  private Tried ended(Begun begun, Outcome outcome) {
    Duration took = Duration.ofNanos(clock.nanoTime() - begun.atNanos());
    Decision.Try attempt = begun.attempt();
    String name =
        switch (attempt.purpose()) {
          case FENCE -> "fence";
          case LEAVE_WITNESS -> "witness";
          default -> begun.request().command();
        };
    Attempt made =
        new Attempt(
            name, begun.id(), attempt.route(), outcome.ending(), took.toMillis(), outcome.error());
    Runnable list =
        () -> {
          lister.accept(made);
          events.onExchange(begun.request(), begun.id(), outcome, took);
        };
    if (overdueSend == null) {
      list.run();
    } else {
      unlisted.add(list);
    }
    return Tried.of(attempt.purpose(), attempt.route(), outcome, took);
  }
}
