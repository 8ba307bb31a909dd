package dev.truetap.flow.internal.run;

import static dev.truetap.flow.internal.Bench.OPEN;
import static dev.truetap.flow.internal.Bench.TO_CART;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubFault;
import dev.truetap.flow.internal.Bench;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.evidence.RunFolder;
import dev.truetap.flow.internal.model.Flow;
import dev.truetap.flow.internal.model.Listing;
import dev.truetap.flow.internal.report.FlowReport;
import dev.truetap.flow.internal.report.RunReport;
import dev.truetap.report.internal.HtmlReport;
import dev.truetap.report.internal.JunitReport;
import dev.truetap.report.internal.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Sequences, and flows that wait while others use their simulator. */
@ExtendWith(Bench.Shared.class)
class ReviewTest {
  private Bench bench;

  @BeforeEach
  void take(Bench shared) {
    bench = shared;
  }

  private Flow named(String name, String commands) {
    return bench.flow("name: " + name + "\n" + Flows.HEADER + commands);
  }

  private void renew(FlowReport flow) throws IOException {
    try (RunFolder run = RunFolder.open(flow.folder().path().getParent())) {
      Suite.renew(run, null);
    }
  }

  @Test
  void aStepWhoseRunnerDiedKeepsItsScreenAndTree() throws IOException {
    bench
        .stub()
        .inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "die").with("log", false));

    RunReport run = bench.run(List.of(bench.lane()), bench.flow(OPEN + "- tapOn: Help"));

    assertThat(run.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(new String(HtmlReport.of(run), UTF_8))
        .contains("data:image/png", "Continue as guest");
  }

  @Test
  void aFlowThatWaitsIsToldOfAnotherAndCanRunAnew() throws IOException {
    Flow waits =
        named("waits", OPEN + "- tapOn: Help\n- confirm: Well?\n- tapOn: {text: Help, timeout: 1}");
    RunReport run = bench.run(List.of(bench.lane()), waits, named("later", TO_CART));
    FlowReport asked = run.flows().get(0);
    assertThat(asked.message()).contains("The flow later has used the simulator since");
    assertThat(run.flows().get(1).usedSince()).isNull();

    bench.resolve(asked, true);
    assertThat(bench.resume(asked).message())
        .contains("Nothing matches", "later used the simulator while this one waited");

    bench.reset();
    renew(asked);
    FlowReport again = bench.resume(asked);
    assertThat(again.awaitsFinding()).isTrue();
    assertThat(again.usedSince()).isNull();
    assertThat(bench.done()).containsExactly("activate", "tap help");
    assertThat(run.folder().resolve("1-waits.1/evidence.jsonl")).content().contains("finding");
  }

  @Test
  void aFlowOfAnotherRunCountsToo() throws InterruptedException {
    Path shared = bench.folder();
    List<Path> runs = List.of(bench.folder(), bench.folder());
    List<Flow> flows = List.of(named("waits", "- confirm: Well?"), named("stranger", OPEN));
    for (int i = 0; i < 2; i++) {
      try (RunFolder run =
          RunFolder.create(runs.get(i), flows.subList(i, i + 1), List.of(), null)) {
        Suite suite = Suite.begin(run, flows.subList(i, i + 1)).sharingUsesIn(shared);
        suite.run(List.of(bench.lane()), false, Progress.SILENT);
        assertThat(suite.report().flows().get(0).usedSince()).isNull();
      }
    }

    try (RunFolder run = RunFolder.open(runs.get(0))) {
      assertThat(
              Suite.resume(run, Map.of()).sharingUsesIn(shared).report().flows().get(0).usedSince())
          .isEqualTo("stranger");
    }
  }

  @Test
  void aSequenceStaysOnOneDeviceAndWaitsForItsFlows() throws Exception {
    RunReport run =
        bench.run(
            bench.lanes(),
            named("first", "- assertTrue: false"),
            named("second", "- confirm: Well?").withOrder(Listing.Order.FOLLOWS),
            named("third", "- assertTrue: false").withOrder(Listing.Order.FOLLOWS),
            named("fourth", "- back").withOrder(Listing.Order.FOLLOWS_IF_PASSED));
    assertThat(run.flows())
        .extracting(FlowReport::status)
        .containsExactly(Status.FAILED, Status.NEEDS_REVIEW, Status.NOT_RUN, Status.NOT_RUN);

    bench.resolve(run.flows().get(1), true);
    try (RunFolder folder = RunFolder.open(run.folder())) {
      Suite suite = Suite.resume(folder, Map.of());
      suite.run(bench.lanes(), false, Progress.SILENT);
      run = suite.report();
    }

    assertThat(run.flows())
        .extracting(FlowReport::status)
        .containsExactly(Status.FAILED, Status.PASSED, Status.FAILED, Status.NOT_RUN);
    assertThat(run.flows().subList(0, 3))
        .extracting(FlowReport::device)
        .containsOnly(run.flows().get(0).device());
    assertThat(run.flows().get(3).message())
        .isEqualTo("It follows third (failed) in the executionOrder.");
  }

  @Test
  void theXmlKeepsTagsAndPropertiesButNoSecret() {
    String header =
        "tags: [smoke, cart]\nproperties: {owner: \"<a&b>\", junitId: T-1, junitClassname: shop.Cart, user: \"${WHO}\"}\n";
    Flow flow =
        Flows.flow(
            Flows.file(bench.folder(), header + Flows.HEADER + "- back"), Map.of("WHO", "hunter2"));

    assertThat(new String(JunitReport.of(bench.run(List.of(bench.lane()), flow)), UTF_8))
        .contains(
            "id=\"T-1\" classname=\"shop.Cart\"",
            "<property name=\"owner\" value=\"&lt;a&amp;b&gt;\"/>",
            "<property name=\"user\" value=\"${WHO}\"/>",
            "<property name=\"tags\" value=\"smoke, cart\"/>");
  }
}
