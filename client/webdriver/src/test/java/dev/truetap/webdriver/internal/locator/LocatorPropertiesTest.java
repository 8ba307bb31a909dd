package dev.truetap.webdriver.internal.locator;

import static dev.truetap.webdriver.internal.locator.SampleScreens.find;
import static dev.truetap.webdriver.internal.locator.SampleScreens.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.webdriver.internal.source.Attribute;
import dev.truetap.webdriver.internal.source.Page;
import dev.truetap.webdriver.internal.source.PageSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.NodeList;

/** Random locators on random screens. The judge is the JDK's XPath, given the same question. */
class LocatorPropertiesTest {
  private static final int CASES = 300;

  /** One test in two languages. */
  private record Both(String predicate, String xpath) {}

  private static Both comparison(Random random) {
    String label = pick(random, SampleScreens.LABELS);
    String part = label.substring(0, 1 + random.nextInt(label.length()));
    String type = "XCUIElementType" + pick(random, SampleScreens.TYPES);
    int index = random.nextInt(3);
    return switch (random.nextInt(6)) {
      case 0 -> new Both("label == " + quoted(random, label), "@label=" + literal(label));
      case 1 -> new Both("name != " + quoted(random, label), "not(@name=" + literal(label) + ")");
      case 2 ->
          new Both(
              "label beginsWith " + quoted(random, part),
              "starts-with(@label," + literal(part) + ")");
      case 3 ->
          new Both(
              "value CONTAINS" + quoted(random, part), "contains(@value," + literal(part) + ")");
      case 4 -> new Both("index>" + index, "@index>" + index);
      default -> new Both("type IN {'" + type + "'}", "self::" + type);
    };
  }

  /** Both languages bind AND more tightly than OR, so a term may go without brackets. */
  private static Both test(Random random, int depth) {
    if (depth == 0) {
      return comparison(random);
    }
    Both one = test(random, random.nextInt(depth));
    Both other = test(random, depth - 1);
    return switch (random.nextInt(4)) {
      case 0 ->
          new Both(
              one.predicate + pick(random, List.of(" AND ", " && ")) + other.predicate,
              one.xpath + " and " + other.xpath);
      case 1 ->
          new Both(
              one.predicate + pick(random, List.of(" or ", "||")) + other.predicate,
              one.xpath + " or " + other.xpath);
      case 2 -> new Both("NOT(" + other.predicate + ")", "not(" + other.xpath + ")");
      default -> new Both("( " + other.predicate + "\n)", "(" + other.xpath + ")");
    };
  }

  private static Both chain(Random random) {
    List<String> steps = new ArrayList<>();
    String xpath = "/*";
    for (int left = random.nextInt(3); left >= 0; left--) {
      boolean deep = random.nextInt(3) > 0;
      String type =
          random.nextBoolean() ? "*" : "XCUIElementType" + pick(random, SampleScreens.TYPES);
      StringBuilder step = new StringBuilder(deep ? "**/" : "").append(type);
      xpath += (deep ? "/descendant::" : "/") + type;
      for (int filters = random.nextInt(3); filters > 0; filters--) {
        Both test = test(random, 1);
        int index = 1 + random.nextInt(3);
        switch (random.nextInt(4)) {
          case 0 -> {
            step.append("[`").append(test.predicate.replace("`", "``")).append("`]");
            xpath += "[" + test.xpath + "]";
          }
          case 1 -> {
            step.append("[$").append(test.predicate.replace("$", "$$")).append("$]");
            xpath += "[descendant-or-self::*[" + test.xpath + "]]";
          }
          case 2 -> {
            step.append("[").append(index).append("]");
            xpath = "(" + xpath + ")[" + index + "]/self::*";
          }
          default -> {
            step.append("[-").append(index).append("]");
            xpath = "(" + xpath + ")[last()+1-" + index + "]/self::*";
          }
        }
      }
      steps.add(step.toString());
    }
    return new Both(String.join("/", steps), xpath);
  }

  private static String path(Random random) {
    List<String> axes =
        List.of(
            "",
            "/",
            "following-sibling::",
            "preceding-sibling::",
            "ancestor::",
            "parent::",
            "preceding::",
            "descendant::");
    StringBuilder path = new StringBuilder("//*");
    for (int left = random.nextInt(2); left >= 0; left--) {
      path.append('/')
          .append(pick(random, axes))
          .append(pick(random, List.of("*", "XCUIElementTypeCell")));
      path.append(
          pick(
              random,
              List.of(
                  "",
                  "[1]",
                  "[2]",
                  "[last()]",
                  "[position()>1]",
                  "[last()-1]",
                  "[" + test(random, 1).xpath + "]")));
    }
    return path.toString();
  }

  private static String quoted(Random random, String text) {
    String quote = random.nextBoolean() ? "'" : "\"";
    return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote;
  }

  private static String literal(String text) {
    return "concat('','" + text.replace("'", "',\"'\",'") + "')";
  }

  private static List<Integer> judge(String xpath, Page page) throws XPathExpressionException {
    PageSource source =
        new PageSource(page.root(), false, attribute -> attribute != Attribute.VISIBLE);
    NodeList tags =
        (NodeList)
            XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(xpath, source.tagOf(page.root()), XPathConstants.NODESET);
    return IntStream.range(0, tags.getLength())
        .mapToObj(i -> source.elementOf(tags.item(i)).orElseThrow().position())
        .toList();
  }

  private static Both sample(String strategy, Random random) {
    if (strategy.equals("xpath")) {
      String path = path(random);
      return new Both(path, path);
    }
    Both test = test(random, 3);
    return strategy.endsWith("chain")
        ? chain(random)
        : new Both(test.predicate, "//*[" + test.xpath + "]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-ios predicate string", "-ios class chain", "xpath"})
  void aLocatorFindsWhatTheSameQuestionInPlainXPathDoes(String strategy) throws Exception {
    // Raises the JDK's limits for the judge too.
    ElementLocator.parse("xpath", "*");
    int matched = 0;
    for (int seed = 0; seed < CASES; seed++) {
      Random random = new Random(seed * 7919L);
      Page page = SampleScreens.random(random, 40);
      Both locator = sample(strategy, random);
      List<Integer> found = find(strategy, locator.predicate, page.root());
      assertThat(found).as("seed %d: %s", seed, locator).isEqualTo(judge(locator.xpath, page));
      matched += found.isEmpty() ? 0 : 1;
    }
    assertThat(matched).isGreaterThan(CASES / 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-ios predicate string", "-ios class chain", "xpath"})
  void aDamagedLocatorWorksOrIsRefusedAtOneOfItsColumns(String strategy) {
    Page page = SampleScreens.shop();
    String noise = "()[]{}'\"`$\\/*@:,.-=!<u0 é\uD83D";
    int refused = 0;
    for (int seed = 0; seed < 3 * CASES; seed++) {
      Random random = new Random(seed * 7919L);
      StringBuilder text = new StringBuilder(sample(strategy, random).predicate);
      for (int edits = random.nextInt(3); edits >= 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(
            at,
            at + random.nextInt(4),
            random.nextBoolean() ? "" : "" + noise.charAt(random.nextInt(noise.length())));
      }
      try {
        find(strategy, text.toString(), page.root());
      } catch (InvalidLocatorException e) {
        assertThat(e.column()).as("seed %d: %s", seed, text).isBetween(1, text.length() + 1);
        refused++;
      }
    }
    assertThat(refused).isBetween(CASES, 3 * CASES - 1);
  }
}
