package dev.truetap.tape.internal.serve;

import static dev.truetap.tape.internal.Samples.LOST;
import static dev.truetap.tape.internal.Samples.OK;
import static dev.truetap.tape.internal.Samples.REFUSED;
import static dev.truetap.tape.internal.Samples.at;
import static dev.truetap.tape.internal.Samples.screen;
import static dev.truetap.tape.internal.Samples.tap;
import static dev.truetap.tape.internal.Samples.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.truetap.tape.internal.Peer;
import dev.truetap.tape.internal.Samples;
import dev.truetap.tape.internal.format.Effect;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.format.TapeWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
  private final AtomicInteger forwarded = new AtomicInteger();
  private Path path;
  private TapeWriter writer;

  @BeforeEach
  void startTape(@TempDir Path folder) {
    path = folder.resolve("run.tape");
    writer = TapeWriter.create(path, new Tape.Header(true, null, false));
  }

  @AfterEach
  void closeTape() {
    writer.close();
  }

  private Recorder recorder(Supplier<TapeOutcome> target) {
    return new Recorder(
        new Relay(
            body -> {
              forwarded.incrementAndGet();
              return target.get();
            }),
        writer);
  }

  private List<TapeOutcome> onTape() {
    try (Tape tape = Tape.open(path)) {
      return tape.entries().stream().map(entry -> entry.load().outcome()).toList();
    }
  }

  @Test
  void theProgramGetsTheTrueReplyAndTheTapeAlreadyHasTheMaskedOne() {
    try (Peer peer = new Peer(recorder(() -> screen("hunter2")))) {
      assertThat(peer.send(type("hunter2"))).isEqualTo(screen("hunter2"));
      assertThat(onTape()).containsExactly(screen("{{typed:1}}"));
      assertThat(path).content().doesNotContain("hunter2").doesNotContain(peer.server.token());
    }
  }

  @Test
  void anErrorThatQuotesGarbledTextStaysOffTheTapeInTheJournalsCopyToo() {
    TapeOutcome error = TapeOutcome.Reply.error(200, "TEXT_ENTRY_MISMATCH", "observed hnuter2");
    TapeOutcome journal =
        Samples.ok("{'lifecycleState':'failed','lifecycleErrorMessage':'observed hnuter2'}");
    TapeRequest typing = type("hunter2");
    try (Peer peer = new Peer(recorder(() -> forwarded.get() == 1 ? error : journal))) {
      assertThat(peer.send(typing)).isEqualTo(error);
      assertThat(peer.send(Samples.status(typing))).isEqualTo(journal);
    }
    assertThat(path).content().contains("TEXT_ENTRY_MISMATCH", "failed").doesNotContain("hnuter2");
  }

  @Test
  void aLostReplyStaysLost() {
    try (Peer peer = new Peer(recorder(() -> LOST))) {
      assertThat(peer.send(tap("pay"))).isInstanceOf(TapeOutcome.Fault.class);
    }
    assertThat(forwarded).hasValue(1);
    assertThat(onTape()).containsExactly(LOST);
  }

  @Test
  void aTargetsRefusalProvesNothingToTheProgram() {
    try (Peer peer = new Peer(recorder(() -> REFUSED))) {
      TapeOutcome outcome = peer.send(tap("pay"));
      assertThat(at(outcome, "/error/code")).isEqualTo("TAPE_TARGET_REFUSED");
      assertThat(Effect.of(tap("pay"), outcome)).isEqualTo(Effect.UNDECIDED);
    }
    assertThat(onTape()).containsExactly(REFUSED);
  }

  @Test
  void aReplyThatComesAfterTheProgramGaveUpIsAFault() throws InterruptedException {
    Supplier<TapeOutcome> late =
        () -> {
          try {
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
          return OK;
        };
    try (Peer peer = new Peer(recorder(late))) {
      Thread program = new Thread(() -> peer.send(tap("pay")));
      program.start();
      await().until(() -> forwarded.get() == 1);
      program.interrupt();
      program.join();
      await().until(() -> !onTape().isEmpty());
    }
    assertThat(onTape()).singleElement().extracting("cause").isEqualTo(TapeOutcome.Cause.ABANDONED);
  }

  @Test
  void aTapeThatCannotBeWrittenCostsTheProgramNoReply() {
    Recorder recorder = recorder(() -> OK);
    writer.close();
    try (Peer peer = new Peer(recorder)) {
      assertThat(peer.send(tap("pay"))).isEqualTo(OK);
    }
    assertThat(recorder.failure().orElseThrow()).hasMessageContaining("Cannot write the tape");
  }
}
