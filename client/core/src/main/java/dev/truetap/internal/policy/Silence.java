package dev.truetap.internal.policy;

import dev.truetap.Attempt.Route;
import dev.truetap.internal.policy.Observation.Tried;
import dev.truetap.internal.time.Durations;
import dev.truetap.internal.wire.Outcome;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/**
 * A run of unanswered attempts, which take the routes in turn.
 *
 * @param down the routes that were refused or timed out
 * @param unwritten how many of the newest attempts in a row could not even be written
 */
record Silence(int routes, int attempts, Set<Route> down, int unwritten) {
  /** How often each route is tried when its failures could be passing ones. */
  private static final int PATIENT_ROUNDS = 5;

  /** A probe that the deadline cut shorter than this says nothing about the runner. */
  private static final Duration FAIR_WAIT = Duration.ofMillis(150);

  static Silence none(int routes) {
    return new Silence(routes, 0, Set.of(), 0);
  }

  Silence with(Tried tried) {
    boolean refused = tried.outcome() instanceof Outcome.NotWritten;
    Set<Route> nowDown = EnumSet.noneOf(Route.class);
    nowDown.addAll(down);
    if (refused || timedOut(tried)) {
      nowDown.add(tried.route());
    }
    return new Silence(routes, attempts + 1, nowDown, refused ? unwritten + 1 : 0);
  }

  /** An attempt that was counted when it became overdue has failed. */
  Silence withLate(Tried tried) {
    return new Silence(routes, attempts, with(tried).down(), unwritten);
  }

  /** How often every route has been tried. */
  int rounds() {
    return attempts / routes;
  }

  /** How many routes the current round has yet to try. */
  int untried() {
    return routes - attempts % routes;
  }

  boolean startsRound() {
    return untried() == routes;
  }

  /** Whether every route has failed, in whatever way, round after round. */
  boolean lasting() {
    return rounds() >= PATIENT_ROUNDS;
  }

  /** Whether every route refused or timed out, or has failed in some way round after round. */
  boolean connectShaped() {
    return lasting() || down.size() == routes;
  }

  /** Whether nothing has listened on any route, round after round. */
  boolean nobodyListens() {
    return unwritten >= PATIENT_ROUNDS * routes;
  }

  static boolean timedOut(Tried tried) {
    return tried.outcome() instanceof Outcome.Lost lost
        && lost.loss() == Outcome.Loss.TIMED_OUT
        && !Durations.shorter(tried.took(), FAIR_WAIT);
  }
}
