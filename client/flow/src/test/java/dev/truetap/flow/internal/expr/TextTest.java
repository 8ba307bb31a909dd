package dev.truetap.flow.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  private final Scope scope =
      Scope.of(Map.of("USER", "ann", "N", "3", "EMPTY", "", "RAW", "${USER}$1")::get);

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          Hi ${USER}, ${ N }!;Hi ann, 3!
          $5.00 {x} $USER;$5.00 {x} $USER
          \\${USER};${USER}
          ${RAW};${USER}$1
          ${MISSING || 'a}b'};a}b
          ${EMPTY || "b"};b
          ${USER || 'b'};ann
          ${MISSING || 12};12
          ${maestro.platform == 'web' || maestro.platform == 'ios'};true
          ${USER == 'ann' && !(N != 3)};true
          ${maestro.platform == 'android' ? 'a' : USER ? 'b' : 'c'};b
          a${}b;ab
          ${N === 3};false
          ${'true' == true};false
          ${MISSING == undefined};true
          """)
  void meansWhatJavaScriptMeans(String source, String value) {
    assertThat(scope.text(source).fixed()).contains(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${output.x}",
        "${N + 1}",
        "${N < 2}",
        "${new Date()}",
        "${a = 1}",
        "${(N}",
        "${f()}"
      })
  void otherJavaScriptNeedsTheEngine(String source) {
    assertThatThrownBy(() -> scope.text(source))
        .hasMessageContaining("add dev.truetap:truetap-script");
  }

  @Test
  void namesTheVariableThatIsNotSet() {
    assertThat(scope.text("a ${A || B}").unsetVariable()).contains("B");
    assertThat(scope.condition("${A}").holds(slot -> null)).isFalse();
  }

  @Test
  void aVariableKeepsTheTextThatWasCopiedWhenItWasDefined() {
    Scope inner = scope.with("CODE", scope.text("#${maestro.copiedText}"), 7);
    Text both = inner.text("${CODE} ${maestro.copiedText}");

    assertThat(both.readsClipboard()).isTrue();
    assertThat(both.value(slot -> slot == 7 ? "old" : "new")).isEqualTo("#old new");
    assertThatThrownBy(() -> both.value(slot -> null)).hasMessageContaining("copyTextFrom");
  }

  @Test
  void printsAsWrittenAndNeverItsValue() {
    assertThat(scope.text("${USER}")).hasToString("${USER}");
  }
}
