package dev.truetap.tape.internal.format;

import static dev.truetap.tape.internal.Samples.LOST;
import static dev.truetap.tape.internal.Samples.screen;
import static dev.truetap.tape.internal.Samples.snapshot;
import static dev.truetap.tape.internal.Samples.tap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TapeTest {
  private static final Tape.Header HEADER = new Tape.Header(true, "dev.truetap.shop", true);
  private static final List<TapeExchange> STEPS =
      List.of(
          new TapeExchange(1, 2, snapshot(), screen("line\nbreak \ud800 \u00a0 \uD83D\uDE00")),
          new TapeExchange(5, 9, tap("pay"), LOST),
          new TapeExchange(20, 1, tap("pay"), TapeOutcome.Reply.error(500, "X", "thrown")));

  @TempDir Path folder;

  private Path written() {
    Path path = folder.resolve("a run.tape");
    try (TapeWriter writer = TapeWriter.create(path, HEADER)) {
      STEPS.forEach(writer::append);
      writer.end(new Ending(3));
    }
    return path;
  }

  private static List<TapeExchange> steps(Path path) {
    try (Tape tape = Tape.open(path)) {
      return tape.entries().stream().map(TapeEntry::load).toList();
    }
  }

  @Test
  void readsBackWhatWasWrittenFromAPrivateFile() throws IOException {
    Path path = written();
    try (Tape tape = Tape.open(path)) {
      assertThat(tape.header()).isEqualTo(HEADER);
      assertThat(tape.ending()).contains(new Ending(3));
      assertThat(tape.entries()).extracting(TapeEntry::step).containsExactly(2, 3, 4);
    }
    assertThat(steps(path)).isEqualTo(STEPS);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
        .isEqualTo("rw-------");
  }

  @Test
  void cutAtAnyByteItOpensUpToItsLastWholeRecord() throws IOException {
    byte[] whole = Files.readAllBytes(written());
    Path cut = folder.resolve("cut.tape");
    int wholeLines = 0;
    for (int length = 0; length < whole.length - 1; length++) {
      wholeLines += whole[length] == '\n' ? 1 : 0;
      Files.write(cut, Arrays.copyOf(whole, length));
      if (wholeLines == 0) {
        assertThatThrownBy(() -> Tape.open(cut)).hasMessageContaining("is not a tape");
        continue;
      }
      assertThat(steps(cut)).isEqualTo(STEPS.subList(0, wholeLines - 1));
      try (Tape tape = Tape.open(cut)) {
        assertThat(tape.ending()).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'request':{'command':'tap'},'repl",
        "[]",
        "{'request':{},'reply':{'ok':true}}",
        "{'request':{'command':'tap'}}",
        "{'request':{'command':'tap'},'reply':{}}",
        "{'request':{'command':'tap'},'fault':'eaten'}",
        "{'request':{'command':'tap'},'http':7,'reply':{'ok':true}}",
        "{'atMs':-1,'request':{'command':'tap'},'fault':'lost'}",
        "{'end':{}}"
      })
  void damageNamesItsLine(String line) throws IOException {
    Path path = written();
    List<String> lines = new ArrayList<>(Files.readAllLines(path));
    lines.set(2, line.replace('\'', '"'));
    Files.write(path, lines);
    assertThatThrownBy(() -> Tape.open(path))
        .isInstanceOf(TapeException.class)
        .hasMessageContaining("a run.tape is damaged at line 3");
  }

  @Test
  void twoTapesJoinedAreDamage() throws IOException {
    Path path = written();
    Files.writeString(path, Files.readString(path).repeat(2));
    assertThatThrownBy(() -> Tape.open(path)).hasMessageContaining("line 6");
  }

  @Test
  void aNewerVersionIsRefused() throws IOException {
    Path path =
        Files.writeString(
            folder.resolve("new.tape"), "{\"format\":\"truetap-tape\",\"version\":2}\n");
    assertThatThrownBy(() -> Tape.open(path))
        .hasMessageContaining("version 2")
        .hasMessageContaining("Upgrade");
  }

  @Test
  void survivesAnEditorThatAddsAByteOrderMarkCarriageReturnsAndBlankLines() throws IOException {
    Path path = written();
    Files.writeString(path, "\ufeff" + Files.readString(path).replace("\n", "\r\n\r\n"));
    assertThat(steps(path)).isEqualTo(STEPS);
  }

  @Test
  void recordingReplacesATapeButNoOtherFile() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "keep me");
    assertThatThrownBy(() -> TapeWriter.create(notes, HEADER)).hasMessageContaining("left alone");
    assertThat(notes).hasContent("keep me");

    Path tape = written();
    try (TapeWriter writer = TapeWriter.create(tape, HEADER)) {
      assertThat(steps(tape)).isEqualTo(STEPS);
      writer.append(STEPS.get(0));
    }
    assertThat(steps(tape)).containsExactly(STEPS.get(0));
  }

  @Test
  void aTapeThatChangesUnderItsReaderIsReported() throws IOException {
    Path path = written();
    try (Tape tape = Tape.open(path)) {
      Files.writeString(path, "");
      assertThatThrownBy(() -> tape.entries().get(1).load())
          .hasMessageContaining("changed while in use");
    }
  }
}
