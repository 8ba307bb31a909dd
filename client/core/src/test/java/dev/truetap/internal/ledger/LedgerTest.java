package dev.truetap.internal.ledger;

import static dev.truetap.internal.ledger.Desk.OTHER_TAP;
import static dev.truetap.internal.ledger.Desk.TAP;
import static dev.truetap.internal.ledger.Desk.error;
import static dev.truetap.internal.ledger.Desk.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.ledger.Entry.State;
import dev.truetap.internal.operation.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Expiry, listing, and what a person can record. */
class LedgerTest {
  @TempDir Path home;
  private Desk desk;

  @BeforeEach
  void open() {
    desk = new Desk(Ledger.folderIn(home));
  }

  private List<String> listed() throws IOException {
    return desk.ledger.list().stream()
        .map(one -> one.entry() == null ? one.damage() : one.entry().key())
        .toList();
  }

  private Entry resolve(String key, boolean happened) throws IOException {
    return desk.ledger.resolve(key, happened, desk.deadline());
  }

  @Test
  void aSettledKeyExpiresThirtyDaysAfterItsLastChange() {
    desk.run("k", TAP);
    desk.millis += Duration.ofDays(30).toMillis();
    assertThat(desk.run("k", TAP).replayed()).isTrue();
    desk.millis++;
    assertThat(desk.run("k", OTHER_TAP).replayed()).isFalse();
    assertThat(desk.run("k", OTHER_TAP).replayed()).isTrue();
  }

  @Test
  void openAndUnknownKeysNeverExpireAndPruningSparesThem() throws IOException {
    desk.run("done", TAP);
    desk.die("open", TAP);
    desk.millis++;
    desk.replies.add(error("XCTEST_RECORDED_FAILURE"));
    desk.fail("unknown", TAP);
    desk.millis += Duration.ofDays(3_650).toMillis();
    desk.run("recent", TAP);
    assertThat(listed()).containsExactly("open", "unknown", "recent");
    assertThat(desk.ledger.prune(desk.deadline())).isEqualTo(1);
    assertThat(desk.ledger.path("done")).doesNotExist();
    assertThat(listed()).containsExactly("open", "unknown", "recent");
  }

  @Test
  void aLedgerInAChosenFolderNeverExpiresItsKeys() throws IOException {
    ExecutorDevice chosen = desk.calls().withLedger(home.resolve("run")).withKey("k");
    chosen.run((Operation.Mutation) context -> Plan.of(List.of(TAP)));
    desk.millis += Duration.ofDays(3_650).toMillis();
    assertThat(new Ledger(home.resolve("run"), desk.ledger.clock(), false).prune(desk.deadline()))
        .isZero();
    assertThat(chosen.run((Operation.Mutation) context -> Plan.of(List.of(TAP))).replayed())
        .isTrue();
  }

  @Test
  void theListIsOldestFirstAfterWhatCannotBeRead() throws IOException {
    assertThat(listed()).isEmpty();
    for (String key : List.of("e", "a", "d", "b", "c")) {
      desk.run(key, TAP);
      desk.millis++;
    }
    Files.writeString(desk.ledger.path("d"), "junk\n");
    assertThat(listed()).containsExactly("line 1 is damaged", "e", "a", "b", "c");
    assertThat(desk.ledger.prune(desk.deadline())).isZero();
  }

  @Test
  void resolvedAsNoAKeyIsTriedAfresh() throws IOException {
    desk.die("k", TAP);
    assertThat(resolve("k", false).state()).isEqualTo(State.NO);
    assertThat(desk.run("k", TAP).replayed()).isFalse();
  }

  @Test
  void resolvedAsYesAKeyIsNeverSent() throws IOException {
    desk.die("k", TAP, OTHER_TAP);
    assertThat(resolve("k", true).performed()).isEqualTo(2);
    Failure failure = desk.fail("k", TAP, OTHER_TAP);
    assertThat(failure.row()).isEqualTo(Row.LEDGER_PERFORMED.id());
    assertThat(failure.what()).contains("2 steps");
    assertThat(desk.sent).hasSize(2);
  }

  @Test
  void resolvingTheLastStepAsNoCannotUndoTheFirst() throws IOException {
    desk.die("k", TAP, OTHER_TAP);
    assertThat(resolve("k", false).state()).isEqualTo(State.YES);
  }

  @Test
  void onlyAKeyInDoubtCanBeResolved() {
    desk.run("k", TAP);
    assertThat(failure(() -> resolve("k", false)).what()).contains("settled already, as succeeded");
    assertThat(failure(() -> resolve("other", false)).what()).contains("has no key");
    assertThat(desk.entry("k").state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void resolvingADamagedKeyKeepsTheDamagedFile() throws IOException {
    desk.run("k", TAP);
    Files.writeString(desk.ledger.path("k"), "junk\n");
    assertThat(resolve("k", false).state()).isEqualTo(State.NO);
    assertThat(Path.of(desk.ledger.path("k") + ".damaged")).hasContent("junk");
    assertThat(desk.run("k", OTHER_TAP).replayed()).isFalse();
  }

  @Test
  void resolvingReplacesTheFileOfAnotherKey() throws IOException {
    desk.run("k", TAP);
    desk.die("other", TAP);
    Files.copy(
        desk.ledger.path("other"), desk.ledger.path("k"), StandardCopyOption.REPLACE_EXISTING);
    resolve("k", true);
    assertThat(Files.readString(desk.ledger.path("k"))).doesNotContain("other");
    assertThat(desk.fail("k", TAP).row()).isEqualTo(Row.LEDGER_PERFORMED.id());
  }

  @Test
  void theSampleWithATaggedChildIsKnownToHaveEnded() throws IOException {
    Path formats = Path.of(System.getProperty("truetap.checkout"), "fixtures/formats");
    Files.createDirectories(desk.ledger.path("b").getParent());
    Files.copy(formats.resolve("ledger-v1-child.entry"), desk.ledger.path("b"));

    assertThat(desk.ledger.cover("b", Failure.badInput("Bad.")).row())
        .isEqualTo(Row.LEDGER_UNSETTLED_ENDED.id());
  }

  @Test
  void theSampleOfFormatOneIsStillUnderstood() throws IOException {
    Path sample = Path.of(System.getProperty("truetap.checkout"), "fixtures/formats/ledger-v1");
    try (Stream<Path> files = Files.walk(sample)) {
      for (Path file : files.toList()) {
        Files.copy(file, desk.ledger.folder().resolve(sample.relativize(file).toString()));
      }
    }
    assertThat(desk.ledger.list())
        .extracting(one -> one.entry().key() + "=" + one.entry().state())
        .containsExactlyInAnyOrder(
            "succeeded=SUCCEEDED", "yes=YES", "no=NO", "open=OPEN", "unknown=UNKNOWN");
    assertThat(desk.run("succeeded", TAP).data()).isEqualTo("{\"n\":1}");
    assertThat(desk.fail("yes", TAP, OTHER_TAP).code()).isEqualTo("ELEMENT_NOT_FOUND");
    desk.journal.put(desk.entry("open").intent().commandId(), Desk.OK);
    assertThat(desk.run("open", TAP).replayed()).isTrue();
    assertThat(desk.sent).isEmpty();
  }
}
