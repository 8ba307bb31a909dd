package dev.truetap.flow.internal.drive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.flow.internal.Flows;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.flow.internal.model.Step;
import dev.truetap.internal.element.ElementTree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorMatcherTest {
  private static final Rect SCREEN = new Rect(0, 0, 400, 800);
  private static final List<Node> NODES =
      List.of(
          node(0, -1, "Application", "Shop", "app", null, SCREEN),
          node(1, 0, "Cell", "Row", "second", null, new Rect(0, 200, 400, 50)),
          node(2, 1, "StaticText", "Row", "pkg:id/inner", null, new Rect(10, 210, 100, 30)),
          node(3, 1, "Switch", "On", "switch", "1", new Rect(300, 210, 60, 30)),
          node(4, 0, "Cell", "Row", "first", null, new Rect(0, 100, 400, 50)),
          node(5, 0, "StaticText", "Price (USD)", "price", null, new Rect(0, 300, 100, 30)),
          node(6, 0, "StaticText", "Two\nlines", "lines", null, new Rect(0, 400, 100, 30)),
          node(7, 0, "Button", "Sliver", "sliver", null, new Rect(0, 796, 100, 50)),
          node(8, 0, "Button", "[open", "bracket", null, new Rect(0, 500, 100, 30)),
          node(9, 0, "StaticText", "a".repeat(60), "long", null, new Rect(0, 600, 100, 30)));

  @TempDir Path folder;

  private static Node node(
      int index, int parent, String type, String label, String id, String value, Rect rect) {
    return new Node(
        index, parent, 0, type, label, id, value, null, rect, true, null, false, false, false,
        false);
  }

  private Optional<Node> find(String selector, Duration limit) {
    Step step = Flows.flow(folder, "- copyTextFrom: " + selector).steps().toList().get(1);
    FlowSelector parsed = ((Action.Copy) step.actions().get(0)).selector();
    return new SelectorMatcher(new ElementTree(new Snapshot(NODES, false, null)), slot -> null)
        .find(parsed, limit);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          price.*                                   | price
          Price                                     |
          Price (USD)                               | price
          price (usd)                               |
          two lines                                 | lines
          '[OPEN'                                   | bracket
          Row                                       | pkg:id/inner
          {id: inner}                               | pkg:id/inner
          {text: Row, index: 0}                     | first
          {text: Row, index: -1}                    | pkg:id/inner
          {text: Row, index: 2}                     |
          Sliver                                    |
          Shop                                      |
          {checked: true}                           | switch
          {text: Row, enabled: false}               |
          {text: Row, above: {id: second}}          | first
          {below: {id: price}}                      | lines
          {rightOf: {id: inner}}                    | switch
          {text: Row, leftOf: {id: inner}}          | first
          {text: Row, childOf: {id: second}}        | pkg:id/inner
          {containsChild: 'On'}                     | second
          {id: app, containsChild: 'On'}            |
          {id: app, containsDescendants: ['On']}    | app
          {width: 62, height: 30, tolerance: 2}     | switch
          """)
  void picksWhatMaestroWould(String selector, String id) {
    assertThat(find(selector, Duration.ofMinutes(1)).map(Node::identifier))
        .isEqualTo(Optional.ofNullable(id));
  }

  @ParameterizedTest
  @CsvSource({
    "9:15 AM, 9:15\u202fAM, true",
    "9:15\u00a0AM, 9:15 AM, true",
    "\\d+\\s€, 12\u00a0€, true",
    "12\\xa0€, 12\u00a0€, true",
    "CAF\u00c9, Cafe\u0301, true",
    "Cafe\u0301 (new), Caf\u00e9 (new), true",
    "Cafe, Cafe\u0301, false",
    "Part, 'Part\u00a0', false"
  })
  void textMatchesInAnyUnicodeFormButIsNotTrimmed(String pattern, String text, boolean matches) {
    assertThat(new TextPattern(pattern).matchesText(text)).isEqualTo(matches);
  }

  @Test
  void aPatternThatBacktracksForEverFailsTheStep() {
    assertThatThrownBy(() -> find("'(.*a){25}\\1b'", Duration.ofMillis(100)))
        .hasMessageContaining("backtracks");
  }
}
