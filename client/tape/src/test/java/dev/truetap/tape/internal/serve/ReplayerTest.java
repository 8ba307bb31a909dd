package dev.truetap.tape.internal.serve;

import static dev.truetap.tape.internal.Samples.LOST;
import static dev.truetap.tape.internal.Samples.OK;
import static dev.truetap.tape.internal.Samples.REFUSED;
import static dev.truetap.tape.internal.Samples.at;
import static dev.truetap.tape.internal.Samples.completedWith;
import static dev.truetap.tape.internal.Samples.error;
import static dev.truetap.tape.internal.Samples.journal;
import static dev.truetap.tape.internal.Samples.ok;
import static dev.truetap.tape.internal.Samples.request;
import static dev.truetap.tape.internal.Samples.screen;
import static dev.truetap.tape.internal.Samples.snapshot;
import static dev.truetap.tape.internal.Samples.status;
import static dev.truetap.tape.internal.Samples.step;
import static dev.truetap.tape.internal.Samples.tap;
import static dev.truetap.tape.internal.Samples.tape;
import static dev.truetap.tape.internal.Samples.type;
import static dev.truetap.tape.internal.Samples.uptime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.truetap.tape.internal.Peer;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.RunnerJson;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeExchange;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayerTest implements Replayer.Listener {
  private static final String STATE = "/data/lifecycleState";

  private final List<String> misses = new CopyOnWriteArrayList<>();
  private final List<String> reachedTarget = new CopyOnWriteArrayList<>();
  @TempDir Path folder;
  private Tape tape;
  private Peer peer;

  @Override
  public void answered(TapeRequest request, Optional<TapeEntry> entry, boolean refused) {}

  @Override
  public void missed(Miss miss) {
    misses.add(miss.describe());
  }

  private void replay(MissHandler missHandler, TapeExchange... steps) {
    tape = tape(folder, 0, steps);
    peer = new Peer(new Replayer(tape.entries(), true, missHandler, entry -> false, this));
  }

  private void replay(TapeExchange... steps) {
    replay(MissHandler.NONE, steps);
  }

  private MissHandler live(Function<TapeRequest, TapeOutcome> target) {
    return new LiveTarget(
        new Relay(
            body -> {
              TapeRequest request = new TapeRequest(RunnerJson.parse(body).orElseThrow());
              reachedTarget.add(request.json().path("selectorValue").asText(request.describe()));
              return target.apply(request);
            }));
  }

  @AfterEach
  void stop() {
    peer.close();
    tape.close();
    assertThat(peer.server.failure()).isEmpty();
  }

  @Test
  void matchingIgnoresIdsTimeoutsFieldOrderAndTheSpellingOfNumbers() {
    replay(step(request("{'command':'tap','x':10.0,'y':2.5,'timeoutMs':900}"), OK));
    assertThat(peer.send(request("{'y':2.50,'timeoutMs':7,'x':10,'command':'tap'}"))).isEqualTo(OK);
  }

  @Test
  void mutationsMatchInOrderAndOnceAndAMissProvesNothing() {
    replay(step(tap("add"), OK), step(tap("pay"), OK));
    TapeOutcome early = peer.send(tap("pay"));
    assertThat(at(early, "/error/code")).isEqualTo("TAPE_MISS");
    assertThat(Effect.of(tap("pay"), early)).isEqualTo(Effect.UNDECIDED);
    assertThat(peer.send(tap("add"))).isEqualTo(OK);
    assertThat(peer.send(tap("pay"))).isEqualTo(OK);
    peer.send(tap("pay"));
    assertThat(misses)
        .containsExactly(
            "expected tap selectorKey=\"id\" selectorValue=\"add\" (step 2), but got tap selectorKey=\"id\" selectorValue=\"pay\"",
            "expected nothing more, but got tap selectorKey=\"id\" selectorValue=\"pay\"");
  }

  @Test
  void morePollsRepeatTheLastAnswerFewerSkipTheRestAndNoneCrossesAMutation() {
    replay(
        step(snapshot(), screen("loading")),
        step(snapshot(), screen("ready")),
        step(tap("next"), OK),
        step(snapshot(), screen("one")),
        step(snapshot(), screen("two")),
        step(tap("next"), OK));
    assertThat(List.of(peer.send(snapshot()), peer.send(snapshot()), peer.send(snapshot())))
        .containsExactly(screen("loading"), screen("ready"), screen("ready"));
    peer.send(tap("next"));
    assertThat(peer.send(snapshot())).isEqualTo(screen("one"));
    assertThat(peer.send(tap("next"))).isEqualTo(OK);
    assertThat(at(peer.send(snapshot()), "/error/code")).isEqualTo("TAPE_MISS");
  }

  @Test
  void statusIsAnsweredUnderThisRunsIdAndOnlyForACommandThatMatched() {
    TapeRequest recorded = tap("pay");
    replay(
        step(recorded, LOST),
        step(
            status(recorded),
            ok("{'lifecycleState':'completed','commandId':'" + recorded.subjectId() + "'}")));
    TapeRequest missed = tap("other");
    peer.send(missed);
    assertThat(at(peer.send(status(missed)), "/ok")).isEqualTo("false");

    TapeRequest pay = tap("pay");
    assertThat(peer.send(pay)).isInstanceOf(TapeOutcome.Fault.class);
    assertThat(peer.send(status(pay)))
        .isEqualTo(ok("{'lifecycleState':'completed','commandId':'" + pay.subjectId() + "'}"));
  }

  @Test
  void pollingMoreDoesNotReachAnAnswerThatCameMuchLater() {
    TapeRequest recorded = tap("pay");
    replay(
        step(recorded, LOST),
        step(status(recorded), journal("started")),
        new TapeExchange(600_000, 0, status(recorded), journal("completed")));
    TapeRequest pay = tap("pay");
    peer.send(pay);
    for (int poll = 0; poll < 5; poll++) {
      assertThat(at(peer.send(status(pay)), STATE)).isEqualTo("started");
    }
  }

  @Test
  void pollingLessStillReachesTheAnswer() {
    TapeRequest recorded = tap("pay");
    TapeExchange[] steps = new TapeExchange[1_000];
    Arrays.fill(steps, step(status(recorded), journal("started")));
    steps[0] = step(recorded, LOST);
    steps[999] = step(status(recorded), journal("completed"));
    replay(steps);
    TapeRequest pay = tap("pay");
    peer.send(pay);
    await().until(() -> at(peer.send(status(pay)), STATE).equals("completed"));
  }

  @Test
  void anUnrecordedProbeFindsTheRunnerAliveAndARecordedFailureFailsAgain() {
    replay(step(tap("add"), OK), step(uptime(), REFUSED));
    assertThat(at(peer.send(uptime()), "/data/currentUptimeMs")).containsOnlyDigits();
    peer.send(tap("add"));
    assertThat(peer.send(uptime())).isInstanceOf(TapeOutcome.Fault.class);
    assertThat(misses).isEmpty();
  }

  @Test
  void typedTextComesBackInRepliesAndMatchesInRequestsButStaysOutOfMisses() {
    replay(
        step(type("{{typed:1}}"), OK),
        step(request("{'command':'findText','text':'Hi {{typed:1}}'}"), screen("Hi {{typed:1}}")));
    peer.send(type("alice"));
    assertThat(peer.send(request("{'command':'findText','text':'Hi alice'}")))
        .isEqualTo(screen("Hi alice"));
    peer.send(type("hunter2"));
    assertThat(misses).containsExactly("expected nothing more, but got type text=\"{{typed:2}}\"");
  }

  @Test
  void liveThePrefixsMutationsArriveOnceAndEverythingAfterAMissedOne() {
    replay(
        live(request -> screen("live")),
        step(tap("add"), OK),
        step(snapshot(), screen("tape")),
        step(tap("pay"), OK));
    assertThat(peer.send(tap("add"))).isEqualTo(OK);
    assertThat(peer.send(snapshot())).isEqualTo(screen("tape"));
    peer.send(tap("coupon"));
    assertThat(peer.send(snapshot())).isEqualTo(screen("live"));
    assertThat(peer.send(tap("pay"))).isEqualTo(screen("live"));
    assertThat(reachedTarget).containsExactly("add", "coupon", "snapshot", "pay");
  }

  @Test
  void liveAMutationThatTheTapeSaysDidNotHappenDoesNot() {
    TapeRequest lost = tap("pay");
    replay(
        live(request -> OK),
        step(tap("pay"), error("RUNNER_BUSY")),
        step(lost, LOST),
        step(status(lost), journal("notAccepted")),
        step(tap("pay"), OK));
    assertThat(peer.send(tap("pay"))).isEqualTo(error("RUNNER_BUSY"));
    peer.send(tap("pay"));
    assertThat(reachedTarget).isEmpty();
    peer.send(tap("pay"));
    assertThat(reachedTarget).containsExactly("pay");
  }

  @Test
  void liveAMutationThatTheJournalKnewAndLaterForgotStillHappens() {
    TapeRequest lost = tap("pay");
    replay(
        live(request -> OK),
        step(lost, LOST),
        step(status(lost), completedWith(OK)),
        step(status(lost), journal("notAccepted")));
    peer.send(tap("pay"));
    assertThat(reachedTarget).containsExactly("pay");
  }

  @Test
  void liveTheTargetsFailureOverrulesTheTapesSuccess() {
    replay(live(request -> error("ELEMENT_NOT_FOUND")), step(tap("pay"), OK));
    assertThat(peer.send(tap("pay"))).isEqualTo(error("ELEMENT_NOT_FOUND"));
    assertThat(misses).singleElement().asString().endsWith("went differently on the live target");
  }

  @Test
  void liveTheTapesJournalNeverVouchesForAMutationThatTheTargetLost() {
    TapeRequest recorded = tap("pay");
    replay(
        live(request -> request.command().equals("tap") ? LOST : journal("notAccepted")),
        step(recorded, LOST),
        step(status(recorded), completedWith(OK)));
    TapeRequest pay = tap("pay");
    peer.send(pay);
    assertThat(at(peer.send(status(pay)), STATE)).isEqualTo("notAccepted");
  }
}
