package dev.truetap.tape.internal.compare;

import static dev.truetap.tape.internal.Samples.LOST;
import static dev.truetap.tape.internal.Samples.OK;
import static dev.truetap.tape.internal.Samples.completedWith;
import static dev.truetap.tape.internal.Samples.error;
import static dev.truetap.tape.internal.Samples.ok;
import static dev.truetap.tape.internal.Samples.screen;
import static dev.truetap.tape.internal.Samples.snapshot;
import static dev.truetap.tape.internal.Samples.status;
import static dev.truetap.tape.internal.Samples.step;
import static dev.truetap.tape.internal.Samples.tap;
import static dev.truetap.tape.internal.Samples.tape;
import static dev.truetap.tape.internal.Samples.uptime;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeExchange;
import dev.truetap.tape.internal.format.TapeRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
  private final List<Tape> open = new ArrayList<>();
  @TempDir Path folder;

  private Tape run(TapeExchange... steps) {
    open.add(tape(folder, 0, steps));
    return open.get(open.size() - 1);
  }

  @AfterEach
  void close() {
    open.forEach(Tape::close);
  }

  private static TapeExchange saw(String label) {
    return step(snapshot(), screen(label));
  }

  private List<String> changes(String goodNodes, String badNodes) {
    TapeComparison runs =
        TapeComparison.of(
            run(step(snapshot(), ok("{'nodes':[" + goodNodes + "]}"))),
            run(step(snapshot(), ok("{'nodes':[" + badNodes + "]}"))));
    return runs.differences().get(0).changes().stream().map(Difference.Change::describe).toList();
  }

  @Test
  void idsClocksProbesAndTheNumberOfPollsAreNoDifference() {
    TapeComparison runs =
        TapeComparison.of(
            run(
                saw("wait"),
                saw("go"),
                step(tap("go"), ok("{'currentUptimeMs':1,'gestureEndUptimeMs':2}"))),
            run(
                step(uptime(), OK),
                saw("wait"),
                saw("wait"),
                saw("go"),
                step(tap("go"), ok("{'currentUptimeMs':9}"))));
    assertThat(runs.differences()).isEmpty();
    assertThat(runs.fork()).isEmpty();
  }

  @Test
  void theForkIsTheFirstDifferentRequestAndOnlyRepliesBeforeItAreCandidates() {
    TapeComparison runs =
        TapeComparison.of(
            run(
                step(tap("cart"), OK),
                saw("in stock"),
                step(tap("pay"), OK),
                step(tap("home"), OK),
                saw("1 order")),
            run(step(tap("cart"), OK), saw("sold out"), step(tap("home"), OK), saw("0 orders")));
    assertThat(runs.fork().orElseThrow().good().map(TapeEntry::key).orElseThrow()).contains("pay");
    assertThat(runs.fork().orElseThrow().bad().map(TapeEntry::key).orElseThrow()).contains("home");
    assertThat(runs.differences())
        .extracting(Difference::type)
        .containsExactly(
            Difference.Type.REPLY, Difference.Type.ONLY_IN_GOOD, Difference.Type.REPLY);
    assertThat(runs.candidates()).extracting(d -> d.badStep().orElseThrow()).containsExactly(3);
    assertThat(runs.stepsPastTheFork()).containsExactly(5);
  }

  @Test
  void aWaitThatNeverEndedIsOneCandidate() {
    TapeComparison runs =
        TapeComparison.of(
            run(saw("wait"), saw("go")), run(saw("wait"), saw("wait"), saw("wait"), saw("wait")));
    assertThat(runs.candidates()).singleElement().satisfies(d -> assertThat(d.bad()).hasSize(3));
  }

  @Test
  void retriesAreDifferencesButNoFork() {
    TapeRequest lost = tap("add");
    TapeComparison runs =
        TapeComparison.of(
            run(saw("a"), saw("b"), step(tap("add"), OK), step(tap("pay"), OK)),
            run(
                step(snapshot(), LOST),
                saw("a"),
                saw("b"),
                step(lost, LOST),
                step(status(lost), completedWith(OK)),
                step(tap("pay"), error("RUNNER_BUSY")),
                step(tap("pay"), OK)));
    assertThat(runs.fork()).isEmpty();
    assertThat(runs.candidates().stream().flatMap(d -> d.changes().stream()))
        .extracting(Difference.Change::bad)
        .containsExactly(
            "failed, sent again, ok", "lost, then from status ok", "failed, sent again, ok");
  }

  @Test
  void oneNewNodeIsOneChangeThoughItRenumbersTheRest() {
    String app = "{'index':0,'type':'Application'},";
    assertThat(
            changes(
                app
                    + "{'index':1,'parentIndex':0,'type':'Cell','identifier':'row'},"
                    + "{'index':2,'parentIndex':1,'type':'StaticText','label':'$5'},"
                    + "{'index':3,'parentIndex':0,'type':'Button','identifier':'pay','enabled':true}",
                app
                    + "{'index':1,'parentIndex':0,'type':'Alert','label':'Sale'},"
                    + "{'index':2,'parentIndex':0,'type':'Cell','identifier':'row'},"
                    + "{'index':3,'parentIndex':2,'type':'StaticText','label':'$4'},"
                    + "{'index':4,'parentIndex':0,'type':'Button','identifier':'pay','enabled':false}"))
        .containsExactly(
            "+ Alert \"Sale\": label=\"Sale\"",
            "~ Cell#row > StaticText \"$5\" label: \"$5\" -> \"$4\"",
            "~ Button#pay enabled: true -> false");
  }

  @Test
  void aLabelCannotForgeALineOrSteerATerminal() {
    assertThat(
            changes("", "{'type':'A\\n','identifier':'\\u001b[2J','label':'x\\n\\u009b\\u202e'}"))
        .singleElement()
        .asString()
        .matches("[ -~]+");
  }

  @Test
  void alignmentVisitsEveryItemOnceInOrderAndPairsOnlyNamesakes() {
    Random random = new Random(6);
    for (int round = 0; round < 500; round++) {
      List<Integer> good = random.ints(random.nextInt(9), 0, 3).boxed().toList();
      List<Integer> bad = random.ints(random.nextInt(9), 0, 3).boxed().toList();
      List<Integer> goodSeen = new ArrayList<>();
      List<Integer> badSeen = new ArrayList<>();
      Alignment.walk(
          good,
          bad,
          String::valueOf,
          (first, second) -> {
            assertThat(first).isEqualTo(second);
            goodSeen.add(first);
            badSeen.add(second);
          },
          (gone, come) -> {
            goodSeen.addAll(gone);
            badSeen.addAll(come);
          });
      assertThat(goodSeen).isEqualTo(good);
      assertThat(badSeen).isEqualTo(bad);
    }
  }
}
