package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JournalTest {
  private final String id = Stub.newId();
  private Stub stub;

  @BeforeEach
  void share() throws Exception {
    stub = Stub.shared();
  }

  @Test
  void aFinishedMutationIsLoggedKeptAndNeverRunAgain() throws IOException {
    JsonNode first = stub.post(Stub.add(id)).data();
    JsonNode kept = Stub.JSON.readTree(stub.status(id).get("lifecycleResponseJson").asText());
    JsonNode again = stub.post(Stub.add(id)).data();

    assertThat(stub.state(id)).isEqualTo("completed");
    assertThat(kept.at("/data/gestureEndUptimeMs"))
        .isEqualTo(first.get("gestureEndUptimeMs"))
        .isEqualTo(again.get("gestureEndUptimeMs"));
    assertThat(stub.did()).containsExactly("added");
    awaitLog("COMMAND_ACCEPTED command=tap commandId=" + id + "\n");
    awaitLog("COMMAND_COMPLETED command=tap commandId=" + id + " ok=1\n");
  }

  @Test
  void aRefusedCommandIsFailedAndLoggedAsCompletedWithoutOk() throws IOException {
    Wire.Answer answer =
        stub.post(Stub.request("tap", id, "`selectorKey`:`id`,`selectorValue`:`none`"));
    assertThat(answer.status()).isEqualTo(200);
    assertThat(stub.state(id)).isEqualTo("failed");
    assertThat(stub.status(id).get("lifecycleErrorCode").asText()).isEqualTo("ELEMENT_NOT_FOUND");
    awaitLog("COMMAND_COMPLETED command=tap commandId=" + id + " ok=0\n");
  }

  @Test
  void theSixtyFifthCommandEvictsTheFirstWhichStillNeverRunsAgain() throws IOException {
    stub.post(Stub.add(id)).data();
    for (int i = 0; i < 63; i++) {
      stub.data("appState", "");
      stub.data("uptime", "");
    }
    assertThat(stub.state(id)).isEqualTo("completed");
    stub.data("appState", "");

    assertThat(stub.state(id)).isEqualTo("notAccepted");
    assertThat(stub.post(Stub.add(id)).code()).isEqualTo("COMMAND_ALREADY_FINISHED");
    assertThat(stub.did()).containsExactly("added");
  }

  @Test
  void noReplyIsKeptOfASnapshotOrOverSixteenKibibytes() throws IOException {
    stub.post(Stub.request("snapshot", id, "`depth`:0")).data();
    String big = Stub.newId();
    stub.fault("`action`:`unconfirmed`");
    stub.post(Stub.request("type", big, "`x`:99,`y`:220,`text`:`" + "1".repeat(17_000) + "`"))
        .data();
    for (String each : List.of(id, big)) {
      assertThat(stub.state(each)).isEqualTo("completed");
      assertThat(stub.status(each).has("lifecycleResponseJson")).isFalse();
    }
  }

  @Test
  void aRepeatedReadRunsAgain() throws IOException {
    String read = Stub.request("readText", id, "`x`:99,`y`:120");
    assertThat(stub.post(read).data().get("text").asText()).isEqualTo("Count 0");
    stub.tap("add").data();
    assertThat(stub.post(read).data().get("text").asText()).isEqualTo("Count 1");
  }

  @Test
  void commandsQueueBehindABusyOneWhileStatusAnswersAndARepeatJoins() throws Exception {
    String second = Stub.newId();
    try (Wire one = stub.connect();
        Wire two = stub.connect();
        Wire repeat = stub.connect()) {
      try (FileChannel device = hold(stub)) {
        one.post(Stub.add(id));
        Stub.soon().until(() -> stub.state(id).equals("started"));
        two.post(Stub.add(second));
        Stub.soon().until(() -> stub.state(second).equals("accepted"));
        repeat.post(Stub.add(id));
        awaitLog("COMMAND_COALESCED command=tap commandId=" + id);
        assertThat(stub.did()).isEmpty();
      }
      one.read().data();
      two.read().data();
      repeat.read().data();
    }
    assertThat(stub.column("effects", "commandId")).containsExactly(id, id, second, second);
  }

  @Test
  void commandsFromManyConnectionsRunInTheOrderOfTheirAcceptance() throws IOException {
    List<Wire> wires = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      wires.add(stub.connect());
    }
    // Announcing a fault widens the gap between accepting a command and starting it.
    stub.fault("`action`:`pass`,`phase`:`afterAccept`,`times`:20");
    for (Wire wire : wires) {
      wire.post(Stub.request("tap", id + Stub.newId(), "`x`:1,`y`:1"));
    }
    for (Wire wire : wires) {
      try (wire) {
        wire.read().data();
      }
    }
    List<String> ran = stub.column("effects", "commandId");
    awaitLog("COMMAND_COMPLETED command=tap commandId=" + ran.get(39));
    assertThat(stub.log().lines().filter(line -> line.contains("ACCEPTED") && line.contains(id)))
        .map(line -> line.substring(line.indexOf(id)))
        .isEqualTo(ran);
  }

  @Test
  void workThatTimesOutMakesTheRunnerBusyThenWedgedAndStillLands() throws Exception {
    try (Stub hasty = new Stub().limits("`mainThreadMs`:100,`wedgeMs`:1200").start()) {
      try (FileChannel device = hold(hasty);
          Wire one = hasty.connect();
          Wire two = hasty.connect()) {
        one.post(Stub.add(id));
        Stub.soon().until(() -> !hasty.state(id).equals("notAccepted"));
        two.post(Stub.add(Stub.newId()));
        Wire.Answer timedOut = one.read();
        assertThat(timedOut.status()).isEqualTo(500);
        assertThat(timedOut.code()).isEqualTo("MAIN_THREAD_TIMEOUT");
        assertThat(two.read().code()).isEqualTo("RUNNER_BUSY");
        assertThat(hasty.state(id)).isEqualTo("failed");
        Stub.soon().until(() -> hasty.tap("add").code().equals("RUNNER_WEDGED"));
        assertThat(hasty.data("uptime", "").get("runnerMainThreadBusy").asBoolean()).isTrue();
        assertThat(hasty.did()).isEmpty();
      }
      Stub.soon().until(() -> !hasty.data("uptime", "").get("runnerMainThreadBusy").asBoolean());
      assertThat(hasty.did()).containsExactly("added");
      Stub.soon()
          .until(
              () -> hasty.log().contains("COMMAND_FAILED command=tap commandId=" + id + " error="));
    }
  }

  @Test
  void aPasteboardWriteWithoutTextTakesAnIdAndLeavesTheAppAlone() throws IOException {
    stub.data("home", "");

    assertThat(stub.post(fence()).code()).isEqualTo("INVALID_ARGS");
    assertThat(stub.post(Stub.add(id)).code()).isEqualTo("INVALID_ARGS");

    assertThat(stub.status(id).get("lifecycleCommand").asText()).isEqualTo("pasteboardWrite");
    assertThat(stub.column("effects", "kind")).containsExactly("home");
    assertThat(stub.data("appState", "").get("applicationState").asText())
        .isEqualTo("runningBackground");
  }

  @Test
  void anotherCommandUnderAKnownIdGetsTheOutcomeAsItWasJournalled() throws IOException {
    stub.data("home", "");
    assertThat(stub.post(Stub.add(id)).data().has("targetActivation")).isTrue();

    JsonNode replayed = stub.post(fence()).data();

    assertThat(replayed.get("message").asText()).isEqualTo("tapped");
    assertThat(replayed.has("targetActivation")).isFalse();
    assertThat(stub.status(id).get("lifecycleCommand").asText()).isEqualTo("tap");
  }

  @Test
  void aThrownFailureIsReplayedWithStatus200() throws IOException {
    stub.fault("`action`:`error`,`code`:`MAIN_THREAD_TIMEOUT`,`phase`:`afterEffect`");
    assertThat(stub.post(Stub.add(id)).status()).isEqualTo(500);

    Wire.Answer replayed = stub.post(fence());

    assertThat(replayed.status()).isEqualTo(200);
    assertThat(replayed.code()).isEqualTo("MAIN_THREAD_TIMEOUT");
  }

  @Test
  void anIdThatWasRefusedAsBusyIsTakenOver() throws IOException {
    stub.fault("`action`:`error`,`code`:`RUNNER_BUSY`");
    assertThat(stub.post(fence()).code()).isEqualTo("RUNNER_BUSY");
    assertThat(stub.status(id).get("lifecycleCommand").asText()).isEqualTo("pasteboardWrite");

    stub.post(Stub.add(id)).data();

    assertThat(stub.status(id).get("lifecycleCommand").asText()).isEqualTo("tap");
    assertThat(stub.did()).containsExactly("added");
  }

  @Test
  void anEvictedRefusalIsAlreadyFinishedThoughNothingRan() throws IOException {
    stub.fault("`journal`:`evict`");
    assertThat(stub.post(fence()).code()).isEqualTo("INVALID_ARGS");

    assertThat(stub.post(Stub.add(id)).code()).isEqualTo("COMMAND_ALREADY_FINISHED");
    assertThat(stub.did()).isEmpty();
  }

  @Test
  void anOkReplyCanLeaveTheMainThreadBusy() throws IOException {
    stub.fault("`command`:`snapshot`,`action`:`busy`,`millis`:600000");

    assertThat(stub.data("snapshot", "").get("runnerMainThreadBusy").asBoolean()).isTrue();
    assertThat(stub.post(Stub.add(id)).code()).isEqualTo("RUNNER_BUSY");
    stub.fault("`action`:`clear`");
    stub.awaitIdle();
    stub.fault("`command`:`tap`,`action`:`busy`,`millis`:50");
    stub.post(Stub.add(id)).data();
    stub.awaitIdle();

    assertThat(stub.did()).containsExactly("added");
  }

  private String fence() {
    return Stub.request("pasteboardWrite", id, "");
  }

  /**
   * Holds the device as a slow simctl would, which stops the main thread for as long as we like.
   */
  private static FileChannel hold(Stub stub) throws IOException {
    FileChannel channel =
        FileChannel.open(stub.device.resolve("processes.json"), StandardOpenOption.WRITE);
    channel.lock();
    return channel;
  }

  private void awaitLog(String text) {
    Stub.soon().until(() -> stub.log().contains("] AGENT_DEVICE_RUNNER_" + text));
  }
}
