package dev.truetap;

import static dev.truetap.rig.Programs.quoted;
import static dev.truetap.rig.StubRig.tap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Session;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.session.SessionFile;
import dev.truetap.internal.time.Deadline;
import dev.truetap.rig.CountingServer;
import dev.truetap.rig.OtherProcess;
import dev.truetap.rig.Programs;
import dev.truetap.rig.StubRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a runner starts, and that nothing of it stays behind. */
class LifetimeTest {
  @RegisterExtension static final StubRig RIG = StubRig.startingCold();

  private static final StubFault NEVER_READY =
      StubFault.on("uptime", StubFault.Phase.BEFORE_ACCEPT, "close").always();

  private static void assertNothingIsLeft() {
    RIG.assertNoProcessIsLeft();
    assertThat(RIG.xctestrun().getParent()).isDirectoryNotContaining("glob:**/truetap-*.xctestrun");
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  private static void awaitAProbe() {
    Programs.soon().until(() -> !RIG.arrivals("uptime").isEmpty());
  }

  @Test
  void aStartBootsTheSimulatorKeepsItsTokenPrivateAndCloseLeavesNothing() throws IOException {
    new Simctl(RIG.tools().resolve("xcrun"), RIG.stub().udid())
        .run(Simctl.Command.of("shutdown"), Programs.PATIENCE);
    Path argv = RIG.folder().resolve("argv");
    for (String tool : List.of("xcrun", "xcodebuild")) {
      RIG.intercept(tool, "echo " + tool + " \"$@\" >>" + quoted(argv));
    }
    Device device = RIG.open();
    assertThat(argv).as("before the first call").doesNotExist();

    tap(device);
    RIG.blockDirect();
    device.type(Typing.of(OtherProcess.PASSWORD).at(195, 282));

    SessionFile.Launch launch = RIG.launch();
    assertThat(argv)
        .content()
        .containsSubsequence(
            "xcrun simctl bootstatus", "xcodebuild test-without-building", "xcrun simctl spawn")
        .doesNotContain(launch.token(), OtherProcess.PASSWORD, "commandId");
    assertThat(launch.token()).hasSizeGreaterThanOrEqualTo(32);
    assertThat(
            List.of(
                mode(RIG.sessionFile()),
                mode(Path.of(launch.xctestrunCopy())),
                mode(Path.of(launch.log()))))
        .containsOnly("rw-------");
    assertThat(Programs.mentioning(RIG.stub().udid())).isNotEmpty();

    device.close();
    assertNothingIsLeft();
    assertThat(RIG.sessionFile()).doesNotExist();
  }

  @Test
  void aRunnerThatOutlivesItsXcodebuildIsStillEnded() throws IOException {
    Device device = RIG.open();
    tap(device);
    long xcodebuild = RIG.launch().pid();
    ProcessHandle.of(xcodebuild).orElseThrow().destroyForcibly();
    Programs.soon().until(() -> !Programs.runs(xcodebuild));
    assertThat(Programs.mentioning(RIG.stub().udid())).isNotEmpty();

    device.close();
    assertNothingIsLeft();
  }

  @ParameterizedTest
  @ValueSource(ints = {65, 70})
  @Timeout(60)
  void anXcodebuildThatExitsFailsAtOnceWithItsTellingLines(int status) throws IOException {
    RIG.intercept(
        "xcodebuild", "echo chatter; echo 'error: no such runtime' >&2; seq 50; exit " + status);
    Device device = RIG.open(RIG.builder().restartAllowance(Duration.ofHours(1)));

    TruetapException error = catchThrowableOfType(TruetapException.class, () -> tap(device));

    assertThat(error.dispatched()).isEqualTo(Dispatched.NO);
    assertThat(error)
        .hasMessageContainingAll(
            "exited " + status, "error: no such runtime", error.details().logPath())
        .hasMessageNotContaining("chatter");
    assertNothingIsLeft();
  }

  @Test
  void aRunnerThatNeverBecomesReadyIsEndedEvenIfSimctlIsSlow() throws IOException {
    RIG.inject(NEVER_READY);
    RIG.intercept("xcrun", "[ \"$2\" != terminate ] || sleep 0.7");
    Device device = RIG.open(RIG.builder().restartAllowance(Duration.ofSeconds(2)));

    TruetapException error = catchThrowableOfType(TruetapException.class, () -> tap(device));

    assertThat(error.row()).isEqualTo("ios-runner.pre-send.session-start-failed");
    assertNothingIsLeft();
  }

  @Test
  void anInterruptDuringTheStartLeavesNothing() throws Exception {
    RIG.inject(NEVER_READY);
    Device device = RIG.open();
    FutureTask<TruetapException> call =
        new FutureTask<>(() -> catchThrowableOfType(TruetapException.class, () -> tap(device)));
    Thread caller = new Thread(call);
    caller.start();
    awaitAProbe();

    caller.interrupt();

    assertThat(call.get().row()).isEqualTo("client.interrupted-before-send");
    assertNothingIsLeft();
  }

  @Test
  void anInterruptDuringTheStartClosesTheConnectionThatProbedTheRunner() throws Exception {
    RIG.intercept("xcodebuild", "sleep 600");
    Device device = RIG.open();
    Thread caller = new Thread(() -> catchThrowable(() -> tap(device)));
    caller.start();
    Programs.soon().until(() -> Files.exists(RIG.sessionFile()) && RIG.launch() != null);
    CountingServer notReady = RIG.closing(new CountingServer(RIG.launch().port()));
    notReady.answer(CountingServer.runner("{\"ok\":false,\"error\":{\"code\":\"UNAUTHORIZED\"}}"));

    // Between two probes the connection is idle, so the interrupt itself does not close it.
    Programs.soon()
        .until(
            () ->
                notReady.requests().size() > 20
                    && Stream.of(caller.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("sleep")));
    caller.interrupt();
    caller.join();

    // The pool would drop it by itself, but only after 20 s.
    Programs.soon().atMost(Duration.ofSeconds(10)).until(() -> notReady.openConnections() == 0);
  }

  @Test
  void aCloseFromAnotherThreadDuringTheStartLeavesNothing() {
    RIG.inject(NEVER_READY);
    Device device = RIG.open(RIG.builder().keepRunning(true));
    CompletableFuture<Throwable> call =
        CompletableFuture.supplyAsync(() -> catchThrowable(() -> tap(device)));
    awaitAProbe();

    device.close();

    assertThat(call.join()).hasMessageContaining("[dispatched: no]");
    assertNothingIsLeft();
  }

  @Test
  void ctrlCDuringTheStartLeavesNothing() throws Exception {
    RIG.inject(NEVER_READY);
    OtherProcess other = OtherProcess.start(RIG);
    other.does("keep");
    other.begins("tap");
    awaitAProbe();

    other.pressCtrlC();

    assertNothingIsLeft();
  }

  @Test
  void ctrlCWhileTheRunnerIsBeingEndedLeavesNothing() throws Exception {
    Path first = RIG.folder().resolve("first terminate");
    RIG.intercept(
        "xcrun", "if [ \"$2\" = terminate ] && mkdir " + quoted(first) + "; then sleep 600; fi");
    OtherProcess other = OtherProcess.start(RIG);
    assertThat(other.does("open", "tap")).isEqualTo("ok");
    other.begins("close");
    Programs.soon().until(() -> Files.exists(first));

    other.pressCtrlC();

    assertNothingIsLeft();
  }

  @Test
  void aClosedSessionDoesNotClaimToHaveEndedTheRunnerThatItKept() throws Exception {
    Device device = RIG.builder().keepRunning(true).open();
    tap(device);
    String token = RIG.launch().token();
    device.close();

    Session session = ExecutorDevice.local(device).engine().session();
    assertThat(session.start(Deadline.after(Programs.PATIENCE)).oldRunnerEnded()).isFalse();

    RIG.killRunner();
    try (Device next = RIG.builder().open()) {
      tap(next);
      assertThat(RIG.launch().token()).as("the next runner's token").isNotEqualTo(token);
    }
    assertNothingIsLeft();
  }

  @Test
  void aRunnerThatStillAcceptsInsideTheSimulatorIsNotTakenForEnded() throws Exception {
    Device device = RIG.open();
    tap(device);
    RIG.blockDirect();
    RIG.inject(NEVER_READY);
    RIG.intercept("xcrun", "[ \"$2\" != terminate ] || exit 1");

    Session session = ExecutorDevice.local(device).engine().session();
    assertThat(session.start(Deadline.after(Duration.ofSeconds(1))).oldRunnerEnded()).isFalse();
  }

  @Test
  void aDamagedSessionFileNamesItselfAndDeletingItIsAWayOut() throws IOException {
    PrivateFiles.replace(
        RIG.sessionFile(), "{\"version\":1,\"runner\":{\"token\":\"s3cr3t".getBytes(UTF_8));
    Device device = RIG.open();

    assertThatThrownBy(() -> tap(device))
        .hasMessageContainingAll(
            RIG.sessionFile().toString(), "damaged", "[dispatched: no]", "truetap close", "delete")
        .hasMessageNotContaining("s3cr3t");

    Files.delete(RIG.sessionFile());
    tap(device);
    assertThat(RIG.effects("tap")).hasSize(1);
  }
}
