package dev.truetap.internal.ledger;

import static dev.truetap.internal.ledger.Desk.OTHER_TAP;
import static dev.truetap.internal.ledger.Desk.TAP;
import static dev.truetap.internal.ledger.Desk.error;
import static dev.truetap.internal.ledger.Desk.failure;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.truetap.Dispatched;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Intent;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.ledger.Entry.State;
import dev.truetap.internal.operation.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Torn writes, damage, and disks that refuse. None relies on permissions, which root ignores. */
class DiskTest {
  private static final Path FULL = Path.of("/dev/full");

  @TempDir Path home;
  private Desk desk;
  private Path file;
  private Path draft;

  @BeforeEach
  void open() {
    desk = new Desk(Ledger.folderIn(home));
    file = desk.ledger.path("k");
    draft = Path.of(file + ".draft");
  }

  @AfterEach
  void unlink() throws IOException {
    Files.deleteIfExists(file);
    Files.deleteIfExists(draft);
  }

  private String text() throws IOException {
    return Files.readString(file, ISO_8859_1);
  }

  private void store(String text) throws IOException {
    Files.writeString(file, text, ISO_8859_1);
  }

  private void assertUnreadable(String why) {
    int sent = desk.sent.size();
    Failure failure = desk.fail("k", TAP);
    assertThat(failure.row()).isEqualTo(Row.LEDGER_UNREADABLE.id());
    assertThat(failure.what()).contains(why);
    assertThat(desk.sent).hasSize(sent);
  }

  /** Maven shows only the number of skipped tests, so the reason is printed as well. */
  private static void assumeDevFull() {
    String reason = "Skipping a full-disk test: it needs " + FULL + ", which macOS does not have.";
    if (!Files.exists(FULL)) {
      System.err.println(reason);
      abort(reason);
    }
  }

  /** Every write to the key's file now fails with ENOSPC. Its content moves aside. */
  private void fillDisk() {
    Failure.guard(
        () -> {
          Files.createDirectories(file.getParent());
          if (Files.exists(file)) {
            Files.move(file, home.resolve("kept"));
            Files.createSymbolicLink(file, FULL);
          }
          return Files.createSymbolicLink(draft, FULL);
        });
  }

  private void rewrite(String from, String to) throws IOException {
    String json = new String(Json.bytes(desk.entry("k")), ISO_8859_1).replace(from, to);
    CRC32 crc = new CRC32();
    crc.update(json.getBytes(ISO_8859_1));
    store("%08x %s\n".formatted(crc.getValue(), json));
  }

  @Test
  void anOutcomeTornAtAnyByteLeavesItsIntent() throws IOException {
    desk.run("k", TAP);
    String whole = text();
    for (int cut = whole.indexOf('\n'); cut <= whole.length(); cut++) {
      store(whole.substring(0, cut));
      State expected = cut >= whole.length() - 1 ? State.SUCCEEDED : State.OPEN;
      assertThat(desk.entry("k").state()).as("cut at %d", cut).isEqualTo(expected);
    }
  }

  @Test
  void noTruncationMakesAnOpenKeyLookUnsent() throws IOException {
    desk.replies.add(error("RUNNER_BUSY"));
    desk.fail("k", TAP);
    desk.die("k", TAP);
    String whole = text();
    for (int cut = 0; cut < whole.length() - 1; cut++) {
      store(whole.substring(0, cut));
      assertUnreadable("line 1 is damaged");
    }
  }

  @Test
  void anIntentThatACrashLeftHalfWrittenWasNeverSent() throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(draft, "0badc0de {" + "x".repeat(2_000));
    assertThat(desk.run("k", TAP).replayed()).isFalse();
    assertThat(desk.run("k", TAP).replayed()).isTrue();
    assertThat(file.getParent().toFile().list()).containsExactly(file.getFileName().toString());
  }

  @Test
  void everyChangeOfAKeyInDoubtIsAppended() throws IOException {
    desk.replies.addAll(Collections.nCopies(2, error("XCTEST_RECORDED_FAILURE")));
    Plan.Steps stubborn =
        call -> {
          catchThrowable(() -> call.send(TAP));
          call.finish(OTHER_TAP);
        };
    failure(
        () ->
            desk.calls()
                .withKey("k")
                .run((Operation.Mutation) context -> Plan.of("two", List.of(), stubborn)));
    assertThat(text()).hasLineCount(3);
    assertThat(desk.entry("k").state()).isEqualTo(State.UNKNOWN);
  }

  @Test
  void theNextWriteReplacesATornTail() throws IOException {
    desk.die("k", TAP);
    String intent = text();
    for (String torn : List.of(intent.strip(), intent, intent + "0", intent + "\0".repeat(4_096))) {
      store(torn);
      assertThat(desk.run("k", TAP).replayed()).isTrue();
      assertThat(text()).startsWith(intent).endsWith("}\n").hasLineCount(2);
      assertThat(desk.entry("k").state()).isEqualTo(State.SUCCEEDED);
    }
  }

  @Test
  void noDamagedByteMakesAnOpenKeyLookUnsent() throws IOException {
    desk.replies.add(error("RUNNER_BUSY"));
    desk.fail("k", TAP);
    desk.die("k", TAP);
    byte[] whole = Files.readAllBytes(file);
    Failure no = Failure.badInput("Bad.");
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] = (byte) (at % 3 == 0 && whole[at] != '\n' ? '\n' : whole[at] ^ 1 << at % 8);
      Files.write(file, damaged);
      Row expected = at == whole.length - 1 ? Row.LEDGER_UNSETTLED : Row.LEDGER_UNREADABLE;
      assertThat(desk.ledger.cover("k", no).row()).as("byte %d", at).isEqualTo(expected.id());
    }
  }

  @Test
  void damageIsReportedWithItsPlaceAndSparesOtherKeys() throws IOException {
    desk.run("k", TAP);
    store(text().replace("succeeded", "no"));
    assertUnreadable(file + " cannot be used: line 2 is damaged");
    assertThat(desk.run("other", TAP).steps()).isEqualTo(1);
  }

  @Test
  void garbageIsNotTakenForATornIntent() throws IOException {
    desk.replies.add(error("RUNNER_BUSY"));
    desk.fail("k", TAP);
    String refused = text();
    for (String garbage : List.of("garbage", "\0".repeat(300), refused.substring(0, 40) + "\0\0")) {
      store(garbage);
      assertUnreadable("line 1 is damaged");
      store(refused + garbage);
      assertUnreadable("line 2 is damaged");
    }
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    desk.run("k", TAP);
    rewrite("\"version\":1", "\"version\":2");
    assertUnreadable("needs a newer Truetap");
  }

  @Test
  void anEntryOfAnotherKeyOrWithAnUnknownRowProvesNothing() throws IOException {
    desk.replies.add("{\"ok\":true,\"data\":7}");
    desk.fail("k", TAP);
    rewrite(Row.REPLY_UNUSABLE_DATA.id(), "row.of.the-future");
    assertUnreadable("row.of.the-future");
    assertThat(failure(() -> desk.calls().settle("k")).dispatched()).isEqualTo(Dispatched.UNKNOWN);
    rewrite("\"key\":\"k\"", "\"key\":\"other\"");
    assertUnreadable("another key");
  }

  @Test
  void aLostOrDamagedSecretMakesUsedKeysUnknownAndNeverSends() throws IOException {
    desk.run("k", TAP);
    desk.replies.add(error("RUNNER_BUSY"));
    desk.fail("refused", TAP);
    Files.writeString(desk.ledger.secretFile(), "short");
    assertUnreadable("secret is damaged");
    assertThat(desk.fail("new", TAP).row()).isEqualTo(Row.LEDGER_UNWRITABLE.id());
    Files.delete(desk.ledger.secretFile());
    assertUnreadable("made with another");
    assertThat(desk.run("refused", TAP).replayed()).isFalse();
    assertThat(desk.run("refused", TAP).replayed()).isTrue();
  }

  @Test
  void threadsThatRaceToMakeTheSecretGetOne() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (int round = 0; round < 5; round++) {
        Path secret = home.resolve(round + "/secret");
        CyclicBarrier start = new CyclicBarrier(4);
        Callable<Entry.Fingerprint> race =
            () -> {
              start.await();
              return LedgerSecret.readOrCreate(secret).fingerprint("x");
            };
        Set<Entry.Fingerprint> made = new HashSet<>();
        for (Future<Entry.Fingerprint> one : threads.invokeAll(Collections.nCopies(4, race))) {
          made.add(one.get());
        }
        assertThat(made).hasSize(1);
        assertThat(secret.getParent().toFile().list()).containsExactly("secret");
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aFullDiskStopsANewKeyBeforeTheSend() {
    assumeDevFull();
    fillDisk();
    assertThat(desk.fail("k", TAP).row()).isEqualTo(Row.LEDGER_UNWRITABLE.id());
    assertThat(desk.sent).isEmpty();
    assertThat(desk.run("k", TAP).replayed()).as("once there is room").isFalse();
  }

  @Test
  void aDiskThatFillsAfterTheSendDoesNotFailThePerformedTap() throws IOException {
    assumeDevFull();
    desk.onSend = this::fillDisk;
    assertThat(desk.run("k", TAP).dispatched()).isEqualTo(Dispatched.YES);
    Files.move(home.resolve("kept"), file, StandardCopyOption.REPLACE_EXISTING);
    assertThat(desk.entry("k").state()).isEqualTo(State.OPEN);
    assertThat(desk.run("k", TAP).replayed()).isTrue();
    assertThat(desk.sent).hasSize(1);
  }

  @Test
  void aDiskThatFillsBetweenStepsStopsTheNextOneAsYes() {
    assumeDevFull();
    desk.onSend = this::fillDisk;
    Failure failure = desk.fail("k", TAP, OTHER_TAP);
    assertThat(failure.dispatched()).isEqualTo(Dispatched.YES);
    assertThat(failure.details().stepRow()).isEqualTo(Row.LEDGER_UNWRITABLE.id());
    assertThat(desk.sent).hasSize(1);
  }

  @Test
  void aReadOnlyLedgerStopsNewKeysAndStillAnswersForOldOnes() throws IOException {
    desk.run("done", TAP);
    desk.die("open", TAP);
    // As on a read-only disk, the lock file cannot be opened for writing.
    Path lock = desk.ledger.folder().resolve("lock");
    Files.delete(lock);
    Files.createDirectory(lock);
    assertThat(desk.fail("k", TAP).row()).isEqualTo(Row.LEDGER_UNWRITABLE.id());
    assertThat(desk.run("done", TAP).replayed()).isTrue();
    assertThat(desk.run("open", TAP).replayed()).isTrue();
    assertThat(desk.entry("open").state()).isEqualTo(State.OPEN);
    assertThat(desk.sent).hasSize(2);
  }

  @Test
  void anInterruptDuringTheFirstWriteIsNoAndLeavesTheKeyFree() {

    Slot slot = desk.ledger.hold("k", desk.deadline());
    try (slot) {
      slot.load();
      slot.begin("tap", new Entry.Fingerprint("a", "b"));
      Thread.currentThread().interrupt();
      Throwable thrown =
          catchThrowable(
              () ->
                  slot.intend(
                      new Intent("tap", "id", 0, true, false, "first", null, 0, true, false, null),
                      0));
      slot.close(0);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(((Failure) thrown).row()).isEqualTo(Row.INTERRUPTED_BEFORE_SEND.id());
    }
    assertThat(desk.entry("k").state()).isEqualTo(State.NO);
  }
}
