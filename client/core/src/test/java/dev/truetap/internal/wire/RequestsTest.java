package dev.truetap.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Touch;
import dev.truetap.Typing;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequestsTest {
  private final Requests requests = new Requests("dev.example");

  private static JsonNode body(Request request) {
    return Failure.guard(() -> Json.tree(request.body("id")));
  }

  @Test
  void anAppCommandNamesItsAppAndAProbeNeedsNone() {
    assertThat(body(requests.tap(1.5, 2)))
        .hasToString(
            "{\"commandId\":\"id\",\"command\":\"tap\",\"x\":1.5,\"y\":2.0,\"appBundleId\":\"dev.example\",\"synthesized\":true}");
    assertThat(body(Request.uptime()).has("appBundleId")).isFalse();
    assertThatThrownBy(() -> new Requests(null).tap(1, 2)).hasMessageContaining("No app is set");
  }

  @Test
  void everyTapIsSynthesizedUnlessToldOtherwiseAndItsKeyDoesNotCare() {
    Request series = Series.chunks(List.of(Touch.tap(1, 1), Touch.tap(2, 2)), "dev.example").get(0);
    for (Request taps : List.of(requests.tap(1, 2), requests.raw("tap", "{}"), series)) {
      assertThat(body(taps).findValues("synthesized"))
          .hasSize(Math.max(1, taps.steps()))
          .allMatch(JsonNode::booleanValue);
      assertThat(taps.throughXctest()).isFalse();
      assertThat(body(taps.withXctestTaps()).findValues("synthesized")).isEmpty();
      assertThat(taps.withXctestTaps().throughXctest()).isTrue();
      assertThat(taps.identity())
          .isEqualTo(taps.withXctestTaps().identity())
          .doesNotContain("synthesized");
    }
    assertThat(
            List.of(
                requests.raw("tap", "{\"synthesized\":false}"),
                requests.doubleTap(1, 2),
                requests.drag(1, 2, 3, 4)))
        .allMatch(Request::throughXctest);
  }

  @Test
  void appendingNeverNamesTheModeInWhichTheRunnerTypesTwice() {
    assertThat(body(requests.type(Typing.of("a"))).has("textEntryMode")).isFalse();
  }

  @Test
  void anAlertMutatesUnlessItOnlyLooksAndAnUnknownCommandAlwaysDoes() {
    assertThat(List.of(requests.lookAtAlert(), requests.raw("alert", "{}")))
        .noneMatch(request -> request.traits().mutating());
    assertThat(
            List.of(
                requests.answerAlert(true),
                requests.raw("alert", "{\"action\":\"new\"}"),
                requests.raw("peek", "{}")))
        .allMatch(request -> request.traits().mutating());
  }

  @Test
  void aSlowSeriesIsCutSoThatEachChunkFitsTheRunnersThirtySeconds() {
    Touch slow = Touch.longPress(1, 1, Duration.ofSeconds(4)).thenPause(Duration.ofSeconds(2));
    assertThat(Series.chunks(Collections.nCopies(7, slow), "dev.example"))
        .extracting(Request::steps)
        .containsExactly(3, 3, 1);
  }

  @Test
  void aRequestNeverPrintsItsText() {
    assertThat(requests.type(Typing.of("hunter2")) + " " + Typing.of("hunter2"))
        .doesNotContain("hunter2");
  }

  @Test
  void echoesOfTypedTextAreStrippedInsideARetainedReplyToo() throws IOException {
    String typed =
        "{\"ok\":true,\"data\":{\"requested\":\"hunter2\",\"before\":\"hunter2\",\"after\":\"hunter2\",\"kept\":1}}";
    ObjectNode status = Json.object().put("ok", true);
    status
        .putObject("data")
        .put("lifecycleResponseJson", typed)
        .put("lifecycleErrorMessage", "hunter2");
    for (byte[] reply : List.of(typed.getBytes(UTF_8), Json.bytes(status))) {
      assertThat(((Envelope.Ok) Envelope.parse(reply)).json())
          .contains("kept")
          .doesNotContain("hunter2");
    }
  }
}
