package dev.truetap.internal.dispatch;

import dev.truetap.Attempt.Route;
import dev.truetap.internal.dispatch.Observation.Purpose;
import dev.truetap.internal.dispatch.Observation.Tried;
import dev.truetap.internal.transport.Outcome;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that is known about one command: a fold over its observations, so that a long wait costs no
 * more at its end than at its start. An instance never changes once it is returned.
 */
public final class Evidence {
  /** How a session stands before a command. */
  public enum Standing {
    /** It answered within the last 5 s. */
    WARM,
    COLD,
    /** It must be restarted before the next command. */
    MARKED
  }

  private final List<Route> routes;
  private final Standing standing;
  private Silence silence;
  private @Nullable Observation newest;
  private @Nullable Tried lastTried;
  private @Nullable Tried lastSend;
  private @Nullable Journal journal;
  private Observation.@Nullable LogRead log;
  private Observation.@Nullable Restarted restart;
  private @Nullable Route workingRoute;
  private @Nullable String firstError;
  private boolean statusRefused;
  private boolean interrupted;
  private boolean resent;
  private int sends;
  private int questions;
  private int busyAnswers;
  private int logReads;

  /**
   * Nothing observed yet.
   *
   * @param routes the routes to the runner, the one that worked last coming first
   * @param standing how the session stood when the command began
   */
  public Evidence(List<Route> routes, Standing standing) {
    this.routes = routes;
    this.standing = standing;
    this.silence = Silence.none(routes.size());
  }

  private Evidence(Evidence known) {
    routes = known.routes;
    standing = known.standing;
    silence = known.silence;
    lastTried = known.lastTried;
    lastSend = known.lastSend;
    journal = known.journal;
    log = known.log;
    restart = known.restart;
    workingRoute = known.workingRoute;
    firstError = known.firstError;
    statusRefused = known.statusRefused;
    interrupted = known.interrupted;
    resent = known.resent;
    sends = known.sends;
    questions = known.questions;
    busyAnswers = known.busyAnswers;
    logReads = known.logReads;
  }

  public Evidence with(Observation observation) {
    Evidence more = new Evidence(this);
    more.newest = observation;
    if (observation instanceof Tried tried) {
      more.add(tried);
    } else if (observation instanceof Observation.LogRead read) {
      more.log =
          new Observation.LogRead(
              read.completed() || logShowsCompleted(),
              read.muted() || logShowsMuted(),
              read.progress());
      more.logReads++;
    } else if (observation instanceof Observation.Restarted restarted) {
      more.restart = restarted;
      more.workingRoute = null;
      more.silence = Silence.none(routes.size());
    } else {
      more.interrupted = true;
    }
    return more;
  }

  private void add(Tried tried) {
    lastTried = tried;
    busyAnswers += tried.busy() ? 1 : 0;
    silence =
        tried.answered() || tried.lostSend() ? Silence.none(routes.size()) : silence.with(tried);
    if (workingRoute == null && tried.answered()) {
      workingRoute = tried.route();
    }
    if (firstError == null) {
      firstError = tried.outcome().error();
    }
    if (tried.purpose() == Purpose.SEND) {
      sends++;
      lastSend = tried;
      resent = restart != null;
      journal = null;
      statusRefused = false;
    } else if (tried.purpose() == Purpose.STATUS) {
      questions++;
      journal = tried.journal() != null ? tried.journal() : journal;
      statusRefused |=
          tried.outcome().refusedAs("INVALID_ARGS") || tried.outcome().refusedAs("UNAUTHORIZED");
    }
  }

  List<Route> routes() {
    return routes;
  }

  Standing standing() {
    return standing;
  }

  /** The newest send of the command itself. */
  Optional<Tried> lastSend() {
    return Optional.ofNullable(lastSend);
  }

  Optional<Tried> lastTried() {
    return Optional.ofNullable(lastTried);
  }

  /** Whether the newest send may have arrived, with no reply seen. */
  boolean awaitingReply() {
    return lastSend != null && lastSend.lostSend();
  }

  /** The runner's direct reply to the newest send. */
  Optional<Envelope> reply() {
    return lastSend != null && lastSend.outcome() instanceof Outcome.Replied replied
        ? Optional.of(replied.envelope())
        : Optional.empty();
  }

  /** The newest thing that the journal said about the newest send. */
  Optional<Journal> journal() {
    return Optional.ofNullable(journal);
  }

  /** Whether the runner refused {@code status} in a way that asking again cannot change. */
  boolean statusRefused() {
    return statusRefused;
  }

  boolean logShowsCompleted() {
    return log != null && log.completed();
  }

  boolean logShowsMuted() {
    return log != null && log.muted();
  }

  /** How often the log was searched. */
  int logReads() {
    return logReads;
  }

  /** Whether the newest attempt found the runner's main thread busy. */
  boolean busy() {
    return lastTried != null && lastTried.busy();
  }

  /** How many attempts found it busy. */
  int busyAnswers() {
    return busyAnswers;
  }

  /** Whether the log stood so when it was last read. */
  boolean logIs(RunnerLog.Progress progress) {
    return log != null && log.progress() == progress;
  }

  boolean interrupted() {
    return interrupted;
  }

  Optional<Observation.Restarted> restart() {
    return Optional.ofNullable(restart);
  }

  /** Whether the command was sent, or tried, after a restart. */
  boolean resent() {
    return resent;
  }

  /** Whether the newest observation is of this kind. */
  boolean just(Class<? extends Observation> kind) {
    return kind.isInstance(newest);
  }

  /** How often the command itself was tried. */
  int sends() {
    return sends;
  }

  /** How often {@code status} was tried. */
  int questions() {
    return questions;
  }

  /** The unanswered attempts since the last answer, lost send or restart. */
  Silence silence() {
    return silence;
  }

  /** The route of the newest attempt, or the next one if that attempt met with silence. */
  Route route() {
    if (lastTried == null) {
      return routes.get(0);
    }
    Route last = lastTried.route();
    return lastTried.answered() || lastTried.lostSend() ? last : after(last);
  }

  /** The first route that the current runner answered on. */
  Optional<Route> workingRoute() {
    return Optional.ofNullable(workingRoute);
  }

  /** What the newest send ran into, or else the first attempt that failed. */
  Optional<String> transportError() {
    return lastSend().map(send -> send.outcome().error()).or(() -> Optional.ofNullable(firstError));
  }

  Route after(Route route) {
    return routes.get((routes.indexOf(route) + 1) % routes.size());
  }
}
