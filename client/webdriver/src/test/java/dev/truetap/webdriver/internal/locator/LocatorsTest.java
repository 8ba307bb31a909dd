package dev.truetap.webdriver.internal.locator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.truetap.webdriver.internal.source.Page;
import dev.truetap.webdriver.internal.source.PageElement;
import dev.truetap.webdriver.internal.source.PageSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocatorsTest {
  private static final Map<String, String> STRATEGIES =
      Map.of(
          "P",
          "-ios predicate string",
          "C",
          "-ios class chain",
          "X",
          "xpath",
          "N",
          "accessibility id",
          "T",
          "class name");
  private static final Page SHOP = SampleScreens.shop();

  private static List<Integer> find(String strategy, String locator) {
    return SampleScreens.find(
        STRATEGIES.get(strategy), locator.replace("%", "XCUIElementType"), SHOP.root());
  }

  /** A % stands for XCUIElementType. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '^',
      textBlock =
          """
          N ~ gift ~ [9]
          N ~ Gift ~ []
          N ~ Delete ~ [5, 8]
          T ~ %Cell ~ [3, 6]
          T ~ UIASwitch ~ [9]
          P ~ label == 'Gift' ~ [9]
          P ~ wdName = "gift" && isWDEnabled == YES ~ [9]
          P ~ type == '%Button' and not (enabled == 1) ~ [10]
          P ~ label == 'Tea' OR label == 'Pay' AND name == 'x' ~ [7]
          P ~ label ==[c] 'CAFÉ' ~ [4]
          P ~ label ==[d] 'Cafe' ~ [4]
          P ~ label BEGINSWITH[cd] 'CAFE' ~ [4]
          P ~ label == 'Cafe\\u0301' ~ [4]
          P ~ value ENDSWITH 'ea' ~ [7]
          P ~ label CONTAINS '' ~ []
          P ~ label LIKE '?e*e' ~ [5, 8]
          P ~ label LIKE '.*' ~ []
          P ~ label MATCHES 'T|Pay' ~ [10]
          P ~ label MATCHES[c] 'line.*"' ~ [11]
          P ~ name IN {'list', "off"} ~ [2, 10]
          P ~ 'Tea' IN label ~ [7]
          P ~ value == 1 ~ [9]
          P ~ rect.y BETWEEN {300, 350} ~ [4, 5]
          P ~ label == nil AND name != NULL ~ [2]
          P ~ index >= 3 ~ [11]
          C ~ %Window/* ~ [2, 9, 10, 11]
          C ~ %Cell ~ []
          C ~ **/%Cell/%Button[2] ~ [8]
          C ~ **/%Button[-1] ~ [10]
          C ~ **/%Button[4] ~ []
          C ~ **/%Cell[$label == 'Tea'$]/%Button ~ [8]
          C ~ **/%StaticText[$label == 'Tea'$] ~ [7]
          C ~ **/%Button[2][`label == 'Pay'`] ~ []
          C ~ **/%Button[`label == 'Pay'`][1] ~ [10]
          C ~ **/%Other/**/*[`value == "Café"`] ~ [4]
          X ~ (//%Button)[2] ~ [8]
          X ~ //%Button[last()] ~ [5, 8, 10]
          X ~ //*[@value='Tea']/../preceding-sibling::*[1]/%Button ~ [5]
          X ~ //*[@name='Tea']/ancestor::*[2] ~ [2]
          X ~ //*[contains(@label, '<one>') or @enabled='false'] ~ [10, 11]
          X ~ //*[@*='gift'] | /%Application ~ [0, 9]
          X ~ /AppiumAUT/%Application/* ~ [1]
          X ~ //%Switch[@visible='true' and @x * 2 = 20] ~ [9]
          """)
  void findsWhatWebDriverAgentWould(String strategy, String locator, String positions) {
    assertThat(find(strategy, locator)).hasToString(positions);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '^',
      textBlock =
          """
          P ~ name == Pay ~ 9 ~ no attribute Pay
          P ~ name == “Pay” ~ 9 ~ straight quotes
          P ~ name == 'Pay ~ 9 ~ never closed
          P ~ name 'Pay' ~ 6 ~ an operator
          P ~ name == 'a' 'b' ~ 13 ~ AND, OR or the end
          P ~ (name == 'a' ~ 13 ~ expected )
          P ~ name MATCHES 'a)|(b' ~ 14 ~ cannot be used
          P ~ name MATCHES '((a{999}){999}){999}' ~ 14 ~ too large
          P ~ x BETWEEN {1} ~ 11 ~ two ends
          C ~ **/Button ~ 4 ~ a type
          C ~ **/*[0] ~ 6 ~ counts from 1
          C ~ **/*[`name == 'a``b' AND nme == 1`] ~ 26 ~ no attribute nme
          C ~ **/*[`name == 'a'] ~ 6 ~ never closed
          C ~ */ ~ 3 ~ the end
          X ~ //*[@name='a' ~ 14 ~ expected ]
          X ~ //*[ends-with(@name, 'a')] ~ 5 ~ no function ends-with
          X ~ //*[document('x')] ~ 5 ~ no function document
          X ~ //*/sibling::* ~ 5 ~ no axis
          X ~ //*[@name="a] ~ 11 ~ never closed
          X ~ //*[$x] ~ 5 ~ a name
          X ~ //*/@name ~ 5 ~ attributes
          X ~ count(//*) ~ 1 ~ gives no elements
          """)
  void aBadLocatorNamesItsColumn(String strategy, String locator, int column, String cause) {
    assertThatThrownBy(() -> find(strategy, locator))
        .isInstanceOf(InvalidLocatorException.class)
        .hasMessageStartingWith("At column " + column + ":")
        .hasMessageContaining(cause);
  }

  @Test
  void everyLimitIsARefusal() {
    assertThatThrownBy(() -> find("P", "(".repeat(5000))).hasMessageContaining("32 levels");
    assertThatThrownBy(() -> find("P", "!".repeat(5000))).hasMessageContaining("32 levels");
    assertThatThrownBy(() -> find("X", "*[".repeat(5000))).hasMessageContaining("32 levels");
    assertThatThrownBy(() -> find("X", "/*".repeat(251))).hasMessageContaining("250 steps");
    assertThatThrownBy(() -> find("N", "a".repeat(10_001)))
        .hasMessageContaining("10000 characters");
    assertThatThrownBy(() -> find("C", "*" + "[`name LIKE 'a'`]".repeat(17)))
        .hasMessageContaining("16 patterns");
    assertThat(find("P", "x == 1 OR ".repeat(990) + "y == 0")).containsExactly(0);
    assertThat(find("X", "/%Application[1]" + "/self::*[1]".repeat(200))).containsExactly(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "//*[count(//*[count(//*[count(//*[count(//*)])])])]",
        "//*/following::*/preceding::*/following::*/preceding::*/following::*"
      })
  void anXPathThatWouldTakeYearsIsStopped(String xpath) {
    Page page = SampleScreens.random(new Random(1), 1000);
    assertThatThrownBy(() -> new XPathLocator(xpath, Duration.ofMillis(50)).find(page.root()))
        .hasMessageContaining("more than 50 ms");
  }

  @Test
  void aSearchUnderAnElementStaysInsideItUnlessItsPathLeadsOut() {
    PageElement cell = SHOP.elements().get(6);
    assertThat(SampleScreens.find("xpath", "//XCUIElementTypeButton", cell)).containsExactly(8);
    assertThat(SampleScreens.find("xpath", "./XCUIElementTypeButton", cell)).containsExactly(8);
    assertThat(SampleScreens.find("xpath", "./descendant::*", cell)).containsExactly(7, 8);
    assertThat(SampleScreens.find("xpath", "../*[1]", cell)).containsExactly(3);
    assertThat(SampleScreens.find("-ios class chain", "*[1]", cell)).containsExactly(7);
    assertThat(SampleScreens.find("name", "Delete", cell)).containsExactly(8);
  }

  @Test
  void textStaysTextInThePageSource() {
    assertThat(PageSource.xml(SHOP))
        .contains("label=\"Line &lt;one&gt;&#10;&amp; &quot;two&quot;\"");
  }

  /** The file has a heading, and then a strategy and a locator on each line, with tabs between. */
  @Test
  @EnabledIfSystemProperty(named = "truetap.locators", matches = ".+")
  void theLocatorsOfRealSuitesParse() throws IOException {
    List<String> lines = Files.readAllLines(Path.of(System.getProperty("truetap.locators")));
    List<String> refused = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] parts = line.split("\t");
      if (catchThrowable(() -> SampleScreens.find(parts[0], parts[1], SHOP.root())) != null) {
        refused.add(parts[1]);
      }
    }
    System.out.println(refused.size() + " of " + (lines.size() - 1) + " refused: " + refused);
    // Some were cut from source with the escape of a line end.
    assertThat(refused).allMatch(locator -> locator.endsWith("\\n"));
  }
}
