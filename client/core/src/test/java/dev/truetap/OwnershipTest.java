package dev.truetap;

import static dev.truetap.rig.Programs.quoted;
import static dev.truetap.rig.StubRig.tap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.internal.io.Folders;
import dev.truetap.rig.CountingServer;
import dev.truetap.rig.OtherProcess;
import dev.truetap.rig.Programs;
import dev.truetap.rig.StubRig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Who may drive a simulator, and whose processes are ended. */
class OwnershipTest {
  @RegisterExtension static final StubRig RIG = StubRig.startingCold();

  private static void assertBusy(Device rival) {
    TruetapException error =
        catchThrowableOfType(
            TruetapException.class, () -> tap(rival.withTimeout(Duration.ofMillis(100))));
    assertThat(error.row()).isEqualTo("session.busy");
  }

  @Test
  void aSecondThreadWaitsForTheOwnerAndTakesOverItsRunner() throws Exception {
    Device owner = RIG.open(RIG.builder().keepRunning(true));
    tap(owner);
    String runner = RIG.launch().id();
    Device rival = RIG.open();
    assertBusy(rival);

    CompletableFuture<Receipt> waiting = CompletableFuture.supplyAsync(() -> tap(rival));
    owner.close();
    waiting.get();

    assertThat(RIG.effects("tap")).hasSize(2);
    assertThat(RIG.launch().id()).isEqualTo(runner);
  }

  @Test
  void anotherProcessHoldsTheSimulatorUntilItDiesAndItsRunnerIsThenEnded() throws Exception {
    OtherProcess owner = OtherProcess.start(RIG);
    assertThat(owner.does("open", "tap")).isEqualTo("ok");
    Device rival = RIG.open();
    assertBusy(rival);

    owner.close();
    tap(rival);
    rival.close();

    assertThat(RIG.effects("tap")).hasSize(2);
    RIG.assertNoProcessIsLeft();
  }

  @Test
  void anotherHomeWaitsForTheOwnerAndTheRunnerPassesThereAndBack() throws Exception {
    Path elsewhere = RIG.folder().resolve("another home");
    Device owner = RIG.open(RIG.builder().keepRunning(true));
    String id = tap(owner).attempts().get(0).commandId();
    Device rival = RIG.open(RIG.builder().home(elsewhere).keepRunning(true));
    assertThatThrownBy(() -> tap(rival.withTimeout(Duration.ofMillis(100))))
        .hasMessageContainingAll("Another owner", RIG.home().toString());

    owner.close();
    assertThat(rival.status(id)).as("the same journal").isEqualTo(CommandState.COMPLETED);
    rival.close();
    try (Device back = RIG.builder().keepRunning(true).open()) {
      assertThat(back.status(id)).isEqualTo(CommandState.COMPLETED);
    }
    try (Device last = RIG.builder().home(elsewhere).open()) {
      last.uptime();
    }
    RIG.assertNoProcessIsLeft();

    try (Device afresh = RIG.builder().restartsPerCall(0).open()) {
      tap(afresh);
    }
    assertThat(RIG.effects("tap")).hasSize(2);
  }

  @Test
  void aRunnerIsTakenOverThoughItsJvmWasKilledAndItsHomeDeleted() throws Exception {
    Path gone = RIG.folder().resolve("a home that goes");
    OtherProcess owner =
        OtherProcess.start(RIG, Map.of("TRUETAP_HOME", gone.toString()), List.of());
    assertThat(owner.does("open", "tap")).isEqualTo("ok");
    assertBusy(RIG.open());
    owner.close();
    Folders.delete(gone);

    try (Device next = RIG.builder().open()) {
      assertThat(next.status(RIG.arrivals("tap").get(0).commandId()))
          .isEqualTo(CommandState.COMPLETED);
    }
    RIG.assertNoProcessIsLeft();
  }

  @Test
  void twoSimulatorsRunAtOnceAndEachCallReachesItsOwn() throws Exception {
    Device first = RIG.open();
    Device second = RIG.open(RIG.builder().target(RIG.second().target()));
    RIG.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "freeze").with("log", false));
    Thread stuck =
        new Thread(() -> catchThrowable(() -> tap(first.withTimeout(Duration.ofMinutes(5)))));
    stuck.start();
    Programs.soon().until(() -> !RIG.effects("tap").isEmpty());

    second.tap(SelectorKey.ID, "guest");
    second.close();

    assertThat(stuck.isAlive()).isTrue();
    stuck.interrupt();
    stuck.join();
    assertThat(RIG.effects("tap")).extracting(StubSimulator.Effect::name).containsExactly("help");
    assertThat(RIG.second().effects())
        .extracting(StubSimulator.Effect::name)
        .containsExactly("guest");
    assertThat(first.hasText("Help")).isTrue();
  }

  @Test
  void aProgramThatHasInheritedThePidAndThePortIsLeftAlone() throws Exception {
    try (Device earlier = RIG.builder().keepRunning(true).open()) {
      earlier.uptime();
    }
    RIG.killRunner();
    RIG.assertNoProcessIsLeft();
    CountingServer stranger = RIG.closing(new CountingServer(RIG.launch().port()));
    stranger.answer(CountingServer.http(200, "", CountingServer.OK));
    // It even looks like an xcodebuild, though not like ours.
    Process program =
        new ProcessBuilder("/bin/sh", "-c", "read line", "xcodebuild", "test-without-building")
            .start();
    RIG.closing(program::destroyForcibly);
    RIG.editSession(session -> session.withObject("/runner").put("pid", program.pid()));
    RIG.editSession(session -> session.withObject("/health").put("answeredAt", 0));

    try (Device device = RIG.builder().open()) {
      tap(device);
    }

    assertThat(program.isAlive()).isTrue();
    assertThat(RIG.effects("tap")).hasSize(1);
    assertThat(stranger.requests())
        .isNotEmpty()
        .noneMatch(request -> new String(request.body(), UTF_8).contains("\"tap\""));
  }

  @Test
  void aStrangerThatTakesThePortDuringTheStartIsNoRunner() throws Exception {
    Path gate = RIG.folder().resolve("gate");
    RIG.intercept("xcodebuild", "until [ -f " + quoted(gate) + " ]; do sleep 0.02; done");
    Device device = RIG.open();
    CompletableFuture<Receipt> tapping = CompletableFuture.supplyAsync(() -> tap(device));
    Programs.soon().until(() -> Files.exists(RIG.sessionFile()) && RIG.launch() != null);
    CountingServer stranger = RIG.closing(new CountingServer(RIG.launch().port()));
    stranger.answer(CountingServer.http(200, "", CountingServer.OK));
    Programs.soon().until(() -> !stranger.requests().isEmpty());
    Files.createFile(gate);

    tapping.get();

    assertThat(RIG.effects("tap")).hasSize(1);
    assertThat(RIG.launch().port()).isNotEqualTo(stranger.port());
  }

  @Test
  void theBreakerHoldsAcrossProcesses() throws Exception {
    Path starts = RIG.folder().resolve("starts");
    RIG.intercept("xcodebuild", "echo start >>" + quoted(starts) + "; exit 65");
    OtherProcess later = OtherProcess.start(RIG);
    assertThat(later.does("keep")).isEqualTo("ok");
    for (int invocation = 0; invocation < 3; invocation++) {
      try (Device device = RIG.builder().keepRunning(true).open()) {
        assertThatThrownBy(() -> tap(device)).hasMessageContaining("exited 65");
      }
    }

    assertThat(later.does("tap", "close")).isEqualTo("session.crash-loop");
    assertThat(Files.readAllLines(starts)).hasSize(3);

    later.close();
    long earlier = System.currentTimeMillis() - 31_000;
    RIG.editSession(session -> session.withObject("/health").put("crashedAt", earlier));
    assertThatThrownBy(() -> tap(RIG.open()))
        .as("after the pause")
        .hasMessageContaining("exited 65");
  }
}
