package dev.truetap.tape.internal.blame;

import static dev.truetap.tape.internal.Samples.LOST;
import static dev.truetap.tape.internal.Samples.OK;
import static dev.truetap.tape.internal.Samples.at;
import static dev.truetap.tape.internal.Samples.completedWith;
import static dev.truetap.tape.internal.Samples.error;
import static dev.truetap.tape.internal.Samples.label;
import static dev.truetap.tape.internal.Samples.screen;
import static dev.truetap.tape.internal.Samples.snapshot;
import static dev.truetap.tape.internal.Samples.status;
import static dev.truetap.tape.internal.Samples.step;
import static dev.truetap.tape.internal.Samples.tap;
import static dev.truetap.tape.internal.Samples.tape;
import static dev.truetap.tape.internal.blame.Blame.Finding.Verdict.INCONCLUSIVE;
import static dev.truetap.tape.internal.blame.Blame.Finding.Verdict.NOT_RECOVERED;
import static dev.truetap.tape.internal.blame.Blame.Finding.Verdict.RECOVERED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.tape.internal.Peer;
import dev.truetap.tape.internal.compare.TapeComparison;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.RunnerJson;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.serve.Relay;
import dev.truetap.tape.internal.serve.Responder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlameTest {
  private final List<List<String>> liveTaps = new CopyOnWriteArrayList<>();
  @TempDir Path folder;
  private Tape good;
  private Tape bad;
  private Function<TapeRequest, TapeOutcome> target;

  @AfterEach
  void close() {
    good.close();
    bad.close();
  }

  /** Looks at a banner, opens the cart, and pays if the second of two looks says "in stock". */
  private static int shopper(Peer peer) {
    peer.send(snapshot());
    TapeOutcome cart;
    do {
      cart = peer.send(tap("cart"));
    } while (at(cart, "/error/code").equals("RUNNER_BUSY"));
    peer.send(snapshot());
    if (!label(peer.send(snapshot())).equals("in stock")) {
      return 1;
    }
    peer.send(tap("pay"));
    return label(peer.send(snapshot())).equals("paid") ? 0 : 2;
  }

  private void plantOneCauseAmongThreeHarmlessDifferences() {
    good =
        tape(
            folder,
            0,
            step(snapshot(), screen("9:41")),
            step(tap("cart"), OK),
            step(snapshot(), screen("2 items")),
            step(snapshot(), screen("in stock")),
            step(tap("pay"), OK),
            step(snapshot(), screen("paid")));
    bad =
        tape(
            folder,
            1,
            step(snapshot(), screen("9:42")),
            step(tap("cart"), error("RUNNER_BUSY")),
            step(tap("cart"), OK),
            step(snapshot(), screen("two items")),
            step(snapshot(), screen("sold out")));
  }

  private Blame.Result blame(ToIntFunction<Peer> program) throws InterruptedException {
    Blame.Subject subject =
        new Blame.Subject() {
          @Override
          public Optional<Relay> reset() {
            liveTaps.add(new CopyOnWriteArrayList<>());
            return Optional.ofNullable(target).map(live -> new Relay(BlameTest.this::reachTarget));
          }

          @Override
          public Ending run(Responder responder, boolean live) {
            try (Peer peer = new Peer(responder)) {
              int exit = program.applyAsInt(peer);
              assertThat(peer.server.failure()).isEmpty();
              return new Ending(exit);
            }
          }
        };
    TapeComparison runs = TapeComparison.of(good, bad);
    return new Blame(runs, subject, 3, line -> {}).test(runs.candidates());
  }

  private TapeOutcome reachTarget(byte[] body) {
    TapeRequest request = new TapeRequest(RunnerJson.parse(body).orElseThrow());
    if (request.command().equals("tap")) {
      liveTaps.get(liveTaps.size() - 1).add(request.json().path("selectorValue").asText());
    }
    return target.apply(request);
  }

  private List<Blame.Finding.Verdict> verdicts(ToIntFunction<Peer> program)
      throws InterruptedException {
    return blame(program).findings().stream().map(Blame.Finding::verdict).toList();
  }

  @Test
  void namesThePlantedCauseAndClearsTheOthers() throws InterruptedException {
    plantOneCauseAmongThreeHarmlessDifferences();
    List<Blame.Finding> findings = blame(BlameTest::shopper).findings();
    assertThat(findings)
        .extracting(Blame.Finding::verdict)
        .containsExactly(NOT_RECOVERED, NOT_RECOVERED, NOT_RECOVERED, RECOVERED);
    assertThat(findings.get(3).candidate().badStep()).contains(6);
    assertThat(findings.get(3).tries())
        .extracting(each -> each.ending().exit())
        .containsExactly(0, 0, 0);
  }

  @Test
  void liveEachMutationArrivesOnceATryAndNoControlReachesTheTarget() throws InterruptedException {
    plantOneCauseAmongThreeHarmlessDifferences();
    target = request -> screen("paid");
    assertThat(verdicts(BlameTest::shopper))
        .containsExactly(NOT_RECOVERED, NOT_RECOVERED, NOT_RECOVERED, RECOVERED);
    assertThat(liveTaps).hasSize(6 + 12);
    assertThat(liveTaps.subList(0, 6)).containsOnly(List.of());
    assertThat(liveTaps.subList(6, 15)).containsOnly(List.of("cart"));
    assertThat(liveTaps.subList(15, 18)).containsOnly(List.of("cart", "pay"));
  }

  @Test
  void aLiveTargetThatDisagreesWithTheTapeGivesNoVerdict() throws InterruptedException {
    plantOneCauseAmongThreeHarmlessDifferences();
    target =
        request ->
            request.command().equals("tap") ? error("ELEMENT_NOT_FOUND") : screen("in stock");
    assertThat(verdicts(BlameTest::shopper)).hasSize(4).containsOnly(INCONCLUSIVE);
  }

  @Test
  void aProgramThatTossesACoinIsInconclusive() throws InterruptedException {
    good = tape(folder, 0, step(snapshot(), screen("9:41")), step(tap("heads"), OK));
    bad = tape(folder, 1, step(snapshot(), screen("9:42")), step(tap("tails"), OK));
    Random coin = new Random(6);
    for (int round = 0; round < 5; round++) {
      assertThat(
              verdicts(
                  peer -> {
                    peer.send(snapshot());
                    boolean heads = coin.nextBoolean();
                    peer.send(tap(heads ? "heads" : "tails"));
                    return heads ? 0 : 1;
                  }))
          .containsExactly(INCONCLUSIVE);
    }
  }

  @Test
  void whereBothRunsAskTheSameThingsTheExitStatusTellsThemApart() throws InterruptedException {
    good = tape(folder, 0, step(snapshot(), screen("9:41")), step(snapshot(), screen("$5")));
    bad = tape(folder, 1, step(snapshot(), screen("9:42")), step(snapshot(), screen("$6")));
    assertThat(
            verdicts(
                peer -> {
                  peer.send(snapshot());
                  return label(peer.send(snapshot())).equals("$5") ? 0 : 1;
                }))
        .containsExactly(NOT_RECOVERED, RECOVERED);
  }

  @Test
  void runsThatNothingTellsApartAreInconclusive() throws InterruptedException {
    good = tape(folder, 0, step(snapshot(), screen("9:41")));
    bad = tape(folder, 0, step(snapshot(), screen("9:42")));
    assertThat(blame(peer -> label(peer.send(snapshot())).isEmpty() ? 1 : 0).doubt().orElseThrow())
        .contains("nothing tells them apart");
  }

  @Test
  void aTapThatFailedIsBlamedAndNotTheScreenThatFollowsFromIt() throws InterruptedException {
    TapeRequest lost = tap("pay");
    good =
        tape(
            folder,
            0,
            step(lost, LOST),
            step(status(lost), completedWith(OK)),
            step(snapshot(), screen("paid")),
            step(tap("done"), OK));
    bad =
        tape(
            folder,
            1,
            step(tap("pay"), error("ELEMENT_OFFSCREEN")),
            step(snapshot(), screen("cart")));
    assertThat(
            verdicts(
                peer -> {
                  TapeRequest pay = tap("pay");
                  boolean tapped =
                      peer.send(pay) instanceof TapeOutcome.Fault
                          && at(peer.send(status(pay)), "/data/lifecycleState").equals("completed");
                  boolean paid = label(peer.send(snapshot())).equals("paid");
                  return tapped && paid && peer.send(tap("done")).equals(OK) ? 0 : 1;
                }))
        .containsExactly(RECOVERED, NOT_RECOVERED);
  }

  @Test
  void aRunThatLeavesBothTapesIsInconclusive() throws InterruptedException {
    good =
        tape(
            folder,
            0,
            step(snapshot(), screen("a")),
            step(snapshot(), screen("b")),
            step(tap("ab"), OK));
    bad =
        tape(
            folder,
            0,
            step(snapshot(), screen("c")),
            step(snapshot(), screen("d")),
            step(tap("cd"), OK));
    assertThat(
            verdicts(
                peer ->
                    peer.send(tap(label(peer.send(snapshot())) + label(peer.send(snapshot()))))
                            .equals(OK)
                        ? 0
                        : 1))
        .containsExactly(INCONCLUSIVE, INCONCLUSIVE);
  }

  @Test
  void aScriptWhoseCommandIsMissingIsAnErrorAndNoVerdict() {
    plantOneCauseAmongThreeHarmlessDifferences();
    assertThatThrownBy(() -> blame(peer -> 127)).hasMessageContaining("could not run");
  }

  @Test
  void aStepWithNothingToPatchInIsAnErrorAndNoVerdict() {
    plantOneCauseAmongThreeHarmlessDifferences();
    assertThatThrownBy(() -> Blame.select(TapeComparison.of(good, bad), List.of(99)))
        .hasMessageContaining("Step 99")
        .hasMessageContaining("[2, 3, 5, 6]");
  }
}
