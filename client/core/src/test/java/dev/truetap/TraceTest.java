package dev.truetap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.internal.io.Folders;
import dev.truetap.internal.trace.TraceFile;
import dev.truetap.internal.trace.TraceLine;
import dev.truetap.internal.trace.TraceLine.TracedCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
  @TempDir static Path shared;
  private static StubSimulator stub;

  @TempDir Path folder;
  private Path file;

  @BeforeAll
  static void install() {
    stub = StubSimulator.in(shared.resolve("stub"));
  }

  @AfterAll
  static void endTheRunner() {
    try (Device device = builder().keepRunning(false).open()) {
      device.uptime();
    }
  }

  @BeforeEach
  void reset() {
    stub.inject(StubFault.of("clear"), StubFault.of("reset"));
    file = folder.resolve("new/trace.jsonl");
  }

  private static Truetap builder() {
    return Truetap.builder().target(stub.target()).home(shared.resolve("home")).keepRunning(true);
  }

  private <T> List<T> lines(Class<T> type) {
    return TraceFile.read(file).lines().stream().filter(type::isInstance).map(type::cast).toList();
  }

  private static List<String> visit(Truetap builder) {
    stub.inject(StubFault.of("reset"));
    int before = stub.arrivals().size();
    try (Device device = builder.open()) {
      device.activate();
      device.find("id=guest").tap();
      device.find("label=Espresso").expect().toBeVisible();
    }
    return stub.arrivals().stream()
        .skip(before)
        .map(StubSimulator.Arrival::command)
        .filter(command -> !command.equals("uptime"))
        .toList();
  }

  @Test
  void aCallHasItsSelectorElementTouchAndLineAndCostsNoRequest() {
    List<String> untraced = visit(builder());

    assertThat(visit(builder().trace(file))).isEqualTo(untraced);

    TracedCall tap = lines(TracedCall.class).get(1);
    assertThat(tap.arguments().path("selector").asText()).isEqualTo("id=guest");
    assertThat(tap.element().id()).isEqualTo("guest");
    assertThat(tap.strokes())
        .singleElement()
        .satisfies(
            at ->
                assertThat(at.get(1))
                    .isBetween(
                        tap.element().frame().get(1),
                        tap.element().frame().get(1) + tap.element().frame().get(3)));
    assertThat(tap.dispatched()).isEqualTo(Dispatched.YES);
    assertThat(tap.source().get(0)).matches("dev.truetap.TraceTest.visit\\(TraceTest.java:\\d+\\)");
    assertThat(lines(TraceLine.Opening.class).get(0).name()).isEqualTo("Stub iPhone 1");
    // The log holds this trace's tap, and not that of the run before it.
    assertThat(lines(TraceLine.LogLines.class).stream().flatMap(log -> log.lines().stream()))
        .filteredOn(line -> line.contains("COMPLETED command=tap"))
        .hasSize(1);
  }

  @Test
  void screensAreDifferencesThatAddUpToTheSnapshots() {
    List<Snapshot> taken = new ArrayList<>();
    try (Device device = builder().trace(file).open()) {
      device.activate();
      taken.add(device.snapshot());
      device.snapshot();
      device.tap(SelectorKey.ID, "email");
      taken.add(device.snapshot());
    }

    List<TraceLine.ScreenDiff> diffs = lines(TraceLine.ScreenDiff.class);
    assertThat(diffs).hasSize(2);
    List<TraceLine.Element> first =
        diffs.get(0).parts().stream().map(TraceLine.Part::element).toList();
    assertThat(diffs.get(1).parts()).anyMatch(part -> part.count() > 1);
    assertThat(
            diffs.get(1).parts().stream()
                .flatMap(
                    part ->
                        part.element() != null
                            ? Stream.of(part.element())
                            : first.subList(part.from(), part.from() + part.count()).stream())
                .map(one -> one.type() + one.label() + one.frame().get(1)))
        .containsExactlyElementsOf(
            taken.get(1).nodes().stream()
                .map(one -> one.type() + one.label() + one.rect().y())
                .toList());
  }

  @Test
  void lostRepliesAndDeathsHaveTheirEvidence() {
    try (Device device = builder().trace(file).open()) {
      device.activate();
      stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close"));
      device.tap(195, 495);
      stub.inject(StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "die").with("log", false));
      assertThatThrownBy(() -> device.tap(195, 495)).isInstanceOf(TruetapException.class);

      List<TracedCall> calls = lines(TracedCall.class);
      assertThat(calls.get(1).evidence()).singleElement().asString().contains("journal");
      assertThat(calls.get(1).attempts())
          .extracting(Attempt::outcome)
          .contains(Attempt.Ending.LOST);
      assertThat(calls.get(2).dispatched()).isEqualTo(Dispatched.UNKNOWN);
      assertThat(calls.get(2).restarts()).hasSize(1);
      assertThat(lines(TraceLine.LogLines.class).toString()).contains("TEST EXECUTE FAILED");
    }
  }

  @Test
  void typedTextIsNowhereEvenForALaterDevice() {
    try (Device device = builder().trace(file).open()) {
      device.activate();
      device.find("id=email").fill("hunter2@example.com");
      device.raw("pasteboardWrite", "{\"text\":\"swordfish\"}");
      device.find("value='HUNTER2@example.com'").all();
      device.find("label=swordfish").all();
      assertThatThrownBy(
              () ->
                  device
                      .withTimeout(Duration.ofSeconds(2))
                      .find("id=email")
                      .expect()
                      .toHaveCount(2))
          .isInstanceOf(TruetapException.class);
    }
    try (Device device = builder().trace(file).open()) {
      assertThat(device.snapshot().toString()).contains("hunter2");
    }

    assertThat(file)
        .content()
        .contains("[hidden]", "[secret]")
        .doesNotContainIgnoringCase("hunter2")
        .doesNotContain("swordfish");
    assertThat(lines(TraceLine.Opening.class)).hasSize(2);
  }

  @Test
  void halfALineCostsOnlyItself() throws IOException {
    visit(builder().trace(file));
    Files.writeString(file, "{\"type\":\"call\",\"dev", StandardOpenOption.APPEND);
    visit(builder().trace(file));

    assertThat(TraceFile.read(file).damaged()).isOne();
    assertThat(TraceFile.read(file).calls()).hasSize(6);
  }

  @Test
  void aTraceThatCanNoLongerBeWrittenChangesNoOutcome() throws IOException {
    try (Device device = builder().trace(file).open()) {
      Folders.delete(file.getParent());

      assertThat(device.tap(195, 495).dispatched()).isEqualTo(Dispatched.YES);
    }
  }

  @Test
  void anotherFileIsNeitherAppendedToNorRead() throws IOException {
    Path flow = Files.writeString(folder.resolve("pay.yaml"), "- back");

    assertThatThrownBy(() -> builder().trace(flow).open())
        .hasMessageContaining("other than a trace");
    assertThatThrownBy(() -> TraceFile.read(flow))
        .hasMessageContaining("does not begin as a trace");
    assertThat(flow).hasContent("- back");
  }

  @Test
  void aNewerVersionIsRefused() throws IOException {
    Path newer = Files.writeString(folder.resolve("t"), "{\"type\":\"device\",\"version\":2}");

    assertThatThrownBy(() -> TraceFile.read(newer)).hasMessageContaining("needs a newer Truetap");
  }
}
