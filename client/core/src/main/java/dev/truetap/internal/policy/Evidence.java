package dev.truetap.internal.policy;

import dev.truetap.Attempt.Route;
import dev.truetap.CommandState;
import dev.truetap.internal.policy.Observation.LogProgress;
import dev.truetap.internal.policy.Observation.Purpose;
import dev.truetap.internal.policy.Observation.Tried;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Journal;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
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

  /** Stands for the outcome of an overdue attempt until it has one. */
  private static final Outcome NO_REPLY_YET = new Outcome.Lost(Outcome.Loss.TIMED_OUT, "no reply");

  private final String command;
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
  private @Nullable Route nextRoute;
  private FenceEvidence fence = FenceEvidence.NONE;
  private Witness witness;
  private boolean inherited;
  private boolean sendOverdue;
  private int witnessTries;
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
   * @param command the name of the command
   * @param routes the routes to the runner, the one that worked last coming first
   * @param standing how the session stood when the command began
   * @param witness what a fence would need to prove anything
   */
  public Evidence(String command, List<Route> routes, Standing standing, Witness witness) {
    this.command = command;
    this.witness = witness;
    this.routes = routes;
    this.standing = standing;
    this.silence = Silence.none(routes.size());
  }

  /** An earlier call may have sent the command, and fences too, and saw no reply. */
  public static Evidence inherited(String command, List<Route> routes, Witness witness) {
    Evidence evidence = new Evidence(command, routes, Standing.COLD, witness);
    evidence.inherited = true;
    Route route = routes.isEmpty() ? Route.DIRECT : routes.get(0);
    Outcome lost = new Outcome.Lost(Outcome.Loss.BROKEN, "the earlier call saw no reply");
    return evidence.with(Tried.of(Purpose.SEND, route, lost, Duration.ZERO));
  }

  private Evidence(Evidence known) {
    command = known.command;
    nextRoute = known.nextRoute;
    fence = known.fence;
    witness = known.witness;
    inherited = known.inherited;
    sendOverdue = known.sendOverdue;
    witnessTries = known.witnessTries;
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
      more.count(tried);
      more.learn(tried);
    } else if (observation instanceof Observation.Overdue overdue) {
      more.count(Tried.of(overdue.purpose(), overdue.route(), NO_REPLY_YET, Duration.ZERO));
      more.sendOverdue |= overdue.purpose() == Purpose.SEND;
    } else if (observation instanceof Observation.Late late) {
      more.silence = silence.withLate(late.tried());
      more.learn(late.tried());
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
      if (restarted.result().oldRunnerEnded()
          && !awaitingReply()
          && witness != Witness.NOT_NEEDED) {
        more.witness = Witness.MISSING;
        more.witnessTries = 0;
      }
      more.silence = Silence.none(routes.size());
    } else {
      more.interrupted = true;
    }
    return more;
  }

  /** Takes in that an attempt was made. */
  private void count(Tried tried) {
    lastTried = tried;
    // Fences go between the questions, and must not upset their turns on the routes.
    if (tried.purpose() != Purpose.FENCE) {
      silence = tried.lostSend() ? Silence.none(routes.size()) : silence.with(tried);
      nextRoute = tried.lostSend() ? tried.route() : after(tried.route());
    }
    switch (tried.purpose()) {
      case SEND -> countSend(tried);
      case STATUS, CHECK_WITNESS -> questions++;
      case FENCE -> fence = fence.tried();
      case LEAVE_WITNESS -> witnessTries++;
      case PROBE -> {}
    }
  }

  private void countSend(Tried send) {
    lastSend = send;
    if (!sendOverdue) {
      sends++;
      resent = restart != null;
      journal = null;
      statusRefused = false;
    }
    sendOverdue = false;
  }

  /** Takes in how an attempt ended. */
  private void learn(Tried tried) {
    if (firstError == null) {
      firstError = tried.outcome().error();
    }
    if (!tried.answered()) {
      return;
    }
    lastTried = tried;
    nextRoute = tried.route();
    workingRoute = workingRoute == null ? tried.route() : workingRoute;
    silence = Silence.none(routes.size());
    busyAnswers += tried.busy() ? 1 : 0;
    Journal entry = tried.journal();
    switch (tried.purpose()) {
      case STATUS -> {
        statusRefused |= refusesStatus(tried);
        if (entry != null) {
          learn(entry);
        }
      }
      case FENCE -> {
        fence = fence.with(tried);
        journal = fence.state() == Fence.FINISHED ? null : journal; // It has changed since.
      }
      case LEAVE_WITNESS -> witness = tried.journalled() ? Witness.UNCHECKED : witness;
      case CHECK_WITNESS -> {
        if (entry != null || refusesStatus(tried)) {
          witness =
              entry != null && Fence.witnessedBy(entry) ? Witness.CONFIRMED : Witness.FORGOTTEN;
        }
      }
      case SEND, PROBE -> {}
    }
  }

  /** A fence's entry bears the command's id. Of the command it says only that it is not there. */
  private void learn(Journal entry) {
    Fence holder = Fence.ofEntry(command, entry, inherited || fence.sent() > 0);
    if (holder == Fence.COMMAND) {
      journal = entry;
    } else {
      journal = new Journal(CommandState.NOT_ACCEPTED, null, null);
      fence = fence.with(holder);
    }
  }

  private static boolean refusesStatus(Tried tried) {
    return tried.outcome().refusedAs("INVALID_ARGS") || tried.outcome().refusedAs("UNAUTHORIZED");
  }

  FenceEvidence fence() {
    return fence;
  }

  public Witness witness() {
    return witness;
  }

  /** How often a witness was to be left with the current runner. */
  int witnessTries() {
    return witnessTries;
  }

  /** Whether the newest send has outlasted its patience, and has not ended. */
  boolean sendOverdue() {
    return sendOverdue;
  }

  /** Whether the newest observation concerns an attempt. */
  boolean justTried() {
    return just(Tried.class) || just(Observation.Overdue.class) || just(Observation.Late.class);
  }

  List<Route> routes() {
    return routes;
  }

  Standing standing() {
    return standing;
  }

  /** The newest send of the command itself. */
  public Optional<Tried> lastSend() {
    return Optional.ofNullable(lastSend);
  }

  public Optional<Tried> lastTried() {
    return Optional.ofNullable(lastTried);
  }

  /** Whether the newest send may have arrived, with no reply seen. */
  public boolean awaitingReply() {
    return lastSend != null && lastSend.lostSend();
  }

  /** The runner's direct reply to the newest send. */
  Optional<Envelope> reply() {
    return lastSend != null && lastSend.outcome() instanceof Outcome.Replied replied
        ? Optional.of(replied.envelope())
        : Optional.empty();
  }

  /** The newest thing that the journal said about the newest send. */
  public Optional<Journal> journal() {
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
  public boolean busy() {
    return lastTried != null && lastTried.busy();
  }

  /** How many attempts found it busy. */
  public int busyAnswers() {
    return busyAnswers;
  }

  /** Whether the log stood so when it was last read. */
  boolean logIs(LogProgress progress) {
    return log != null && log.progress() == progress;
  }

  public boolean interrupted() {
    return interrupted;
  }

  public Optional<Observation.Restarted> restart() {
    return Optional.ofNullable(restart);
  }

  /** Whether the command was sent, or tried, after a restart. */
  public boolean resent() {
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
    return nextRoute == null ? routes.get(0) : nextRoute;
  }

  /** The first route that the current runner answered on. */
  public Optional<Route> workingRoute() {
    return Optional.ofNullable(workingRoute);
  }

  /** What the newest send ran into, or else the first attempt that failed. */
  public Optional<String> transportError() {
    return lastSend().map(send -> send.outcome().error()).or(() -> Optional.ofNullable(firstError));
  }

  Route after(Route route) {
    return routes.get((routes.indexOf(route) + 1) % routes.size());
  }
}
