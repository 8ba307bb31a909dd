package dev.truetap.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "tap 1 2",
        "--json tap @e3",
        "tap 1 --json 2 3",
        "long-press id=a",
        "double-tap 1 2",
        "type @file",
        "type ${HOME}",
        "snapshot --json"
      })
  void aPlainCommandTakesItsWordsAsPicocliWould(String line) {
    Arguments.Found found = new Arguments(List.of(line.split(" "))).find().orElseThrow();
    ParsedCommand byPicocli = ParsedCommand.blank(found.verb());
    Parser.parse(found.verb(), byPicocli, found.rest());
    assertThat(ParsedCommand.of(found)).usingRecursiveComparison().isEqualTo(byPicocli);
    assertThat(byPicocli.action()).isInstanceOf(Plain.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap", "type a b", "snapshot all", "tap 1 2 --json --json"})
  void whatPicocliRefusesIsStillRefused(String line) {
    Arguments.Found found = new Arguments(List.of(line.split(" "))).find().orElseThrow();
    assertThatThrownBy(() -> ParsedCommand.of(found)).hasMessageContaining("--help");
  }
}
