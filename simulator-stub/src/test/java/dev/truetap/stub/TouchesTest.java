package dev.truetap.stub;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runner's two ways of touching, and how each goes wrong. */
class TouchesTest {
  private static final String ADD = "`x`:285,`y`:120";
  private static final String SYNTHESIZED = ADD + ",`synthesized`:true";

  private Stub stub;

  @BeforeEach
  void share() throws Exception {
    stub = Stub.shared();
  }

  @Test
  void aSynthesizedTapActsOnceAndDoesNotSayWhere() throws IOException {
    JsonNode data = stub.data("tap", SYNTHESIZED);

    assertThat(Stream.of("x", "gestureFallback")).noneMatch(data::has);
    assertThat(stub.did()).containsExactly("added");
  }

  @ParameterizedTest
  @CsvSource({"tap,false,1,tap", "tap,true,2,tap", "longPress,true,2,long-press"})
  void aFallbackDoublesATouchThatHadLanded(String command, boolean landed, int touches, String kind)
      throws IOException {
    stub.fault("`action`:`fallback`,`command`:`" + command + "`,`landed`:" + landed);

    JsonNode data = stub.data(command, SYNTHESIZED + ",`durationMs`:1");

    assertThat(data.get("gestureFallback").asText()).isEqualTo("xctest-coordinate-" + kind);
    assertThat(Stream.of("gestureFallbackMessage", "gestureFallbackHint", "x")).allMatch(data::has);
    assertThat(stub.did()).hasSize(touches);
  }

  @Test
  void aSequenceDoesNotTellOfItsFallback() throws IOException {
    stub.fault("`action`:`fallback`,`command`:`sequence`,`landed`:true,`step`:1");
    String step = "{`kind`:`tap`," + SYNTHESIZED + "}";

    JsonNode data = stub.data("sequence", "`steps`:[" + step + "," + step + "]");

    assertThat(data.toString()).doesNotContain("Fallback");
    assertThat(stub.did()).hasSize(3);
  }

  @Test
  void aScrollHasNoFallbackAndMayFailHavingMoved() throws IOException {
    stub.tap("browse").data();
    stub.fault("`action`:`fallback`,`command`:`scroll`,`landed`:true");

    assertThat(stub.call("scroll", "`direction`:`down`").code()).isEqualTo("UNSUPPORTED_OPERATION");
    assertThat(stub.node("items").get("hiddenContentAbove").asBoolean()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"false,0", "true,1"})
  void aMutedIssueLeavesOnlyALogLineAndSparesSynthesizedTaps(boolean landed, int taps)
      throws IOException {
    String id = Stub.newId();
    stub.fault("`action`:`muted`,`landed`:" + landed);
    stub.data("tap", SYNTHESIZED);

    stub.post(Stub.add(id)).data();

    assertThat(stub.did()).hasSize(1 + taps);
    Stub.soon().until(() -> stub.log().contains(id + " ok=1"));
    assertThat(stub.log().split(id)[1]).contains("AX_SNAPSHOT_ISSUE_SUPPRESSED count=");
  }

  @Test
  void aScrollKeepsClearOfTheKeyboardAndSaysSo() throws IOException {
    stub.tap("name").data();

    JsonNode data = stub.data("scroll", "`direction`:`down`,`amount`:5");

    assertThat(data.get("keyboardAvoided").asBoolean()).isTrue();
    assertThat(data.get("y").asInt()).isLessThan(data.get("keyboardMinY").asInt());
  }

  @ParameterizedTest
  @CsvSource({
    "pinch,timed-pan,99,400",
    "pan,other,99,400",
    "pan,timed-pan,9,400",
    "pan,timed-pan,99,900"
  })
  void aGesturePlanIsCheckedBeforeAnyTouch(String intent, String profile, int millis, int y)
      throws IOException {
    String plan =
        "`gesturePlan`:{`topology`:`single`,`intent`:`%s`,`executionProfile`:`%s`,`durationMs`:%3$d,"
            + "`viewport`:{`x`:0,`y`:0,`width`:390,`height`:844},`pointers`:[{`pointerId`:0,`samples`:"
            + "[{`offsetMs`:0,`point`:{`x`:9,`y`:500}},{`offsetMs`:%3$d,`point`:{`x`:9,`y`:%4$d}}]}]}";

    assertThat(stub.call("gesture", plan.formatted(intent, profile, millis, y)).code())
        .isEqualTo("INVALID_ARGS");
    assertThat(stub.records("effects")).isEmpty();
  }

  @Test
  void whileSnapshotsAreDegradedOnlyAPointFindsItsMark() throws IOException {
    stub.fault("`action`:`degrade`");

    assertThat(stub.data("snapshot", "").at("/snapshotQuality/backend").asText())
        .isEqualTo("private-ax");
    assertThat(stub.tap("add").code()).isEqualTo("ELEMENT_NOT_FOUND");
    assertThat(stub.data("findText", "`text`:`Add`").get("found").asBoolean()).isFalse();
    assertThat(stub.call("type", ADD + ",`text`:`a`,`textEntryMode`:`replace`").code())
        .isEqualTo("NO_TEXT_INPUT_AT_POINT");
    assertThat(stub.did()).isEmpty();
    stub.data("tap", SYNTHESIZED);
    stub.data("targetReset", "");
    stub.tap("add").data();

    assertThat(stub.did()).containsExactly("added", "added");
  }
}
