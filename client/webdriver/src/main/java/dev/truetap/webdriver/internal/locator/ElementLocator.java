package dev.truetap.webdriver.internal.locator;

import dev.truetap.webdriver.internal.source.PageElement;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A locator that has been read. One thread may use it on any number of pages. */
public interface ElementLocator {
  int MAX_CHARS = 10_000;

  /** The strategies, for a message. */
  String STRATEGIES =
      "accessibility id, id, name, class name, xpath, -ios predicate string and -ios class chain";

  /**
   * The matches in the order of the page source.
   *
   * @throws InvalidLocatorException if an XPath cannot be evaluated
   */
  List<PageElement> find(PageElement scope);

  /**
   * The locator, or nothing if there is no such strategy.
   *
   * @throws InvalidLocatorException if the text is bad or past a limit
   */
  static Optional<ElementLocator> parse(String strategy, String text) {
    if (text.length() > MAX_CHARS) {
      throw new InvalidLocatorException(
          MAX_CHARS, "a locator may have " + MAX_CHARS + " characters");
    }
    return Optional.ofNullable(
        switch (strategy) {
          case "accessibility id", "id", "name" -> where(element -> text.equals(element.name()));
          case "class name" -> ofType(text);
          case "xpath" -> new XPathLocator(text, XPathLocator.TIME_LIMIT);
          case "-ios predicate string" -> where(new PredicateParser().parse(new Cursor(text)));
          case "-ios class chain" -> new ClassChain(text);
          default -> null;
        });
  }

  /** As in WebDriverAgent, the scope itself can match. */
  private static ElementLocator where(Predicate<PageElement> test) {
    return scope -> scope.subtree().stream().filter(test).toList();
  }

  /** Appium also takes a type without its prefix, or with that of UIAutomation. */
  private static ElementLocator ofType(String name) {
    String type = PageElement.TYPE_PREFIX + name.replaceFirst("^(XCUIElementType|UIA)", "");
    return where(element -> element.type().equals(type) || type.equals("XCUIElementTypeAny"));
  }
}
