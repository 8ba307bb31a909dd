package dev.truetap.flow.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.flow.internal.Flows;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
  @TempDir Path folder;

  private void flows(String... names) {
    Stream.of(names).forEach(name -> Flows.write(folder, name + ".yaml", Flows.HEADER + "- back"));
  }

  private Selection.Chosen choose(String config, int shard, int shards) {
    Flows.write(folder, "config.yaml", config);
    return new Selection(List.of(), List.of(), null, shard, shards)
        .choose(List.of(folder), Map.of());
  }

  private static Stream<String> order(Selection.Chosen chosen) {
    return chosen.flows().stream().map(flow -> flow.name() + " " + flow.listing().order());
  }

  @Test
  void aSequenceGoesFirstAndToOneShard() {
    flows("a", "b", "c", "d");
    String config = "executionOrder: {flowsOrder: [d, b], continueOnFailure: false}";

    assertThat(order(choose(config, 1, 2)))
        .containsExactly("d FREE", "b FOLLOWS_IF_PASSED", "c FREE");
    assertThat(order(choose(config, 2, 2))).containsExactly("a FREE");
  }

  @Test
  void aSequenceEndsAtAMissingFlowAndCannotBeginWithOne() {
    flows("cart", "login", "pay");

    Selection.Chosen cut = choose("executionOrder: {flowsOrder: [login, crat, pay]}", 1, 1);
    Selection.Chosen headless = choose("executionOrder: {flowsOrder: [gone, pay]}", 1, 1);

    assertThat(order(cut)).containsExactly("login FREE", "cart FREE", "pay FREE");
    assertThat(cut.problems())
        .singleElement()
        .asString()
        .contains("warning", "did you mean 'cart'");
    assertThat(headless.canRun()).isFalse();
  }

  @Test
  void otherSettingsAreNoFlowsButAFlowWithoutCommandsIsRefused() {
    flows("a");
    Path nightly =
        Flows.write(
            folder, "nightly.yaml", "flows: [b*]\nplatform: {ios: {disableAnimations: true}}");
    assertThat(order(choose("", 1, 1))).containsExactly("a FREE");
    Selection all = new Selection(List.of(), List.of(), null, 1, 1);
    assertThat(order(all.choose(List.of(folder.resolve("a.yaml"), nightly), Map.of())))
        .containsExactly("a FREE");

    flows("b");
    assertThat(
            order(
                new Selection(List.of(), List.of(), nightly, 1, 1)
                    .choose(List.of(folder), Map.of())))
        .containsExactly("b FREE");

    Flows.write(folder, "c.yaml", "appId: a.b");
    assertThat(choose("", 1, 1).problems()).singleElement().asString().contains("no commands");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          flows: ['!a*']|config.yaml:1: flows only excludes
          flows: [b*]|config.yaml:1: no flow file matches
          executionOrder: {flowOrder: [a]}|did you mean 'flowsOrder'
          - a.yaml|settings are keys and values
          """)
  void refusesSettingsThatCannotBeMeant(String config, String problem) {
    flows("a");
    Selection.Chosen chosen = choose(config, 1, 1);

    assertThat(chosen.canRun()).isFalse();
    assertThat(chosen.problems()).singleElement().asString().contains(problem);
  }
}
