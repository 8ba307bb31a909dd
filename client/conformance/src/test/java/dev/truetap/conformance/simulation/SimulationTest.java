package dev.truetap.conformance.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Attempt;
import dev.truetap.StubFault.Phase;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Claim.Verdict;
import dev.truetap.conformance.oracle.Violation;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final List<Attempt.Route> BOTH = List.of(Attempt.Route.values());

  private static Result check(Client client, int size) {
    Context.Settings settings = new Context.Settings("" + size, 1, Map.of());
    return new SimulationCheck(client)
        .run(new Context("simulation", settings, Path.of(""), line -> {}));
  }

  /** A tap that lands, whose reply and log line are lost. */
  private static Schedule lostReply(Fault.Kind kind, int amount, Fault... more) {
    List<Fault> faults = new ArrayList<>(List.of(more));
    faults.add(
        new Fault.Strike(
            Fault.RequestType.MUTATION,
            Phase.AFTER_EFFECT,
            kind,
            0,
            1,
            amount,
            Fault.Memory.WHOLE,
            false));
    return new Schedule(CallShape.TAP, Schedule.InitialState.WARM, false, 1, 45_000, faults);
  }

  private static Fault silence(int millis) {
    return new Fault.Outage(BOTH, Fault.Behaviour.SWALLOWED, 10, millis);
  }

  private static Simulation play(Schedule schedule) {
    return new Simulation(schedule, Client.TRUETAP);
  }

  @Test
  void thePromiseHoldsAndEveryControlIsCaught() {
    Result result = check(Client.TRUETAP, 5_000);
    assertThat(result.passed()).as(result.text()).isTrue();
    SimulationCheck.Findings findings = (SimulationCheck.Findings) result.data();
    assertThat(findings.rows())
        .as("the schedules reach every way in which the policy can end")
        .containsKeys(
            Stream.of(
                    Row.DEADLINE_BEFORE_SEND,
                    Row.INTERRUPTED_BEFORE_SEND,
                    Row.INTERRUPTED_AFTER_WRITE,
                    Row.EARLIER_STEP_PERFORMED,
                    Row.SERIES_LATER_CHUNK_REFUSED,
                    Row.SESSION_RECYCLE_BUDGET_SPENT,
                    Row.SESSION_CRASH_LOOP,
                    Row.SESSION_START_FAILED,
                    Row.RESTART_FAILED,
                    Row.CONNECT_REFUSED_BEFORE_WRITE,
                    Row.WRITTEN_THEN_LOST,
                    Row.READ_ONLY_WRITTEN_THEN_LOST,
                    Row.REPLAY_FAILED_AFTER_UNWRITTEN_FIRST_ATTEMPT,
                    Row.STATUS_COMPLETED_WITHOUT_RETAINED_REPLY,
                    Row.STATUS_STARTED,
                    Row.STATUS_NOT_ACCEPTED,
                    Row.STATUS_PROBE_FAILED,
                    Row.STATUS_UNAVAILABLE,
                    Row.FENCED,
                    Row.FENCED_WITHOUT_WITNESS,
                    Row.SIMCTL_TIMED_OUT,
                    Row.SIMCTL_REFUSED,
                    Row.LOG_COMPLETED)
                .map(Row::id)
                .toArray(String[]::new));
    assertThat(Json.text(findings)).contains("\"schedules\":5000");
  }

  @Test
  void aFailurePrintsItsSeedAndAShrunkSchedule() {
    Result result = check(NegativeControl.ALWAYS_SAYS_NO, 100);
    List<Counterexample> found = ((SimulationCheck.Findings) result.data()).counterexamples();
    assertThat(result.passed()).isFalse();
    assertThat(result.text())
        .contains("--seed " + found.get(0).seed(), found.get(0).shrunk().toString());
    assertThat(found)
        .anyMatch(one -> one.shrunk().faults().size() < Schedules.any(one.seed()).faults().size());
    for (Counterexample one : found) {
      assertThat(new Simulation(one.shrunk(), NegativeControl.ALWAYS_SAYS_NO).violations())
          .contains(Violation.FALSE_NO);
    }
  }

  @Test
  void aSeedAlwaysGivesTheSameRun() {
    for (long seed = 0; seed < 100; seed++) {
      Simulation first = play(Schedules.any(seed));
      Simulation second = play(Schedules.any(seed));
      assertThat(List.of(second.claim(), second.truth()))
          .isEqualTo(List.of(first.claim(), first.truth()));
    }
  }

  @Test
  void proofCountsAsInReachFromAFullProbeBeforeTheDeadline() {
    Simulation justInTime = play(lostReply(Fault.Kind.CLOSE, 0, silence(41_989)));
    assertThat(justInTime.truth().decidable()).isTrue();
    assertThat(justInTime.claim().verdict()).isEqualTo(Verdict.SUCCESS);
    Simulation never = play(lostReply(Fault.Kind.CLOSE, 0, silence(50_000)));
    assertThat(never.truth().decidable()).isFalse();
    assertThat(never.claim().verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void aClientThatNeverAsksIsCaughtByTheModelsRecordAlone() {
    Client hasty =
        (schedule, session, clock, listener) ->
            Client.TRUETAP.call(
                schedule.withTimeout(2_000).withRestarts(0), session, clock, listener);
    assertThat(new Simulation(lostReply(Fault.Kind.CLOSE, 0, silence(41_989)), hasty).violations())
        .containsExactly(Violation.NEEDLESS_UNKNOWN);
    assertThat(new Simulation(lostReply(Fault.Kind.CLOSE, 0, silence(41_991)), hasty).violations())
        .isEmpty();
  }

  @Test
  void anUnknownIsCountedByItsCause() {
    assertThat(play(lostReply(Fault.Kind.HANG, 0, new Fault.Cut(Fault.Victim.CALL, 900))).cause())
        .contains(UnknownCause.INTERRUPTED);
    assertThat(play(lostReply(Fault.Kind.SHUT_PORT, 9_000)).cause())
        .contains(UnknownCause.RESTARTED);
    assertThat(play(lostReply(Fault.Kind.DIE, 0)).cause()).contains(UnknownCause.RUNNER_STOPPED);
  }

  @Test
  void proofThatTheJournalHoldsOnlyForAWhileIsFetchedInTime() {
    Schedule fleeting = lostReply(Fault.Kind.HANG, 0, new Fault.Cut(Fault.Victim.RUNNER, 3_100));
    Client silent =
        (schedule, session, clock, listener) -> {
          Client.TRUETAP.call(schedule, session, clock, listener);
          return Claim.of(Verdict.UNKNOWN);
        };

    assertThat(play(fleeting).claim().verdict()).isEqualTo(Verdict.SUCCESS);
    assertThat(new Simulation(fleeting, silent).cause()).contains(UnknownCause.FLEETING);
  }

  @Test
  void aRebornRunnerFoolsOnlyAClientThatFencesWithoutAWitness() {
    List<Fault> faults = lostReply(Fault.Kind.DIE, 0, new Fault.Rebirth(500)).faults();
    Schedule reborn =
        new Schedule(CallShape.TAP, Schedule.InitialState.WARM, true, 0, 45_000, faults);

    assertThat(play(reborn).claim().detail()).isEqualTo(Row.FENCED_WITHOUT_WITNESS.id());
    assertThat(new Simulation(reborn, NegativeControl.FENCES_WITHOUT_A_WITNESS).violations())
        .containsExactly(Violation.FALSE_NO);
  }

  @Test
  void aKeyNeedsItsWitnessEvenOnItsOwnRunnerWhichMayHaveForgotten() {
    Schedule forgotten = lostReply(Fault.Kind.HANG, 0, new Fault.Keyed(500, 1_000, 5_000));

    assertThat(play(forgotten).claim().verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(new Simulation(forgotten, NegativeControl.FENCES_WITHOUT_A_WITNESS).violations())
        .containsExactly(Violation.DOUBLED_EFFECT);
  }

  @Test
  void aKeyWhoseCallerDiedBeforeTheWriteSettlesItself() {
    List<Fault> death = List.of(new Fault.Keyed(0, 60_000, 0));
    Simulation run = play(lostReply(Fault.Kind.CLOSE, 0).with(death));

    assertThat(run.claim().verdict()).isEqualTo(Verdict.SUCCESS);
    assertThat(run.truth().effects()).containsExactly(1);
  }
}
