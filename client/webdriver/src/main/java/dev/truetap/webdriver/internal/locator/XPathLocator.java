package dev.truetap.webdriver.internal.locator;

import dev.truetap.internal.io.Printable;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import dev.truetap.webdriver.internal.source.Attribute;
import dev.truetap.webdriver.internal.source.PageElement;
import dev.truetap.webdriver.internal.source.PageSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathException;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;

/**
 * XPath 1.0, evaluated by the JDK. A short expression can take years there, and the JDK cannot be
 * interrupted. So every step gets a predicate that is always true, and whose variable checks the
 * time.
 */
final class XPathLocator implements ElementLocator {
  static final Duration TIME_LIMIT = Duration.ofSeconds(10);

  private static final String IN_TIME = "[$inTime]";

  static {
    // The JDK's defaults refuse paths that Appium Inspector writes. Java 17 has no other way to
    // raise them, and XPathSyntax has limits of its own.
    System.getProperties().putIfAbsent("jdk.xml.xpathExprOpLimit", "2500");
    System.getProperties().putIfAbsent("jdk.xml.xpathExprGrpLimit", "250");
  }

  private final String xpath;
  private final Duration timeLimit;
  private final XPathExpression compiled;
  private Deadline deadline;

  XPathLocator(String xpath, Duration timeLimit) {
    this.xpath = xpath;
    this.timeLimit = timeLimit;
    this.deadline = Deadline.after(Clock.SYSTEM, timeLimit);
    String timed = XPathSyntax.withPredicate(xpath, IN_TIME);
    try {
      XPathFactory factory = XPathFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      XPath compiler = factory.newXPath();
      // A variable without a value ends the evaluation.
      compiler.setXPathVariableResolver(name -> deadline.expired() ? null : true);
      compiled = compiler.compile(timed);
    } catch (XPathException | RuntimeException e) {
      throw refusal(e);
    }
  }

  /**
   * As in WebDriverAgent, an absolute path sees only the scope and what is inside it, and its root
   * is the application unless it names Appium's.
   */
  @Override
  public List<PageElement> find(PageElement scope) {
    boolean absolute = xpath.replace('(', ' ').strip().startsWith("/");
    PageSource source =
        new PageSource(
            absolute ? scope : scope.page().root(),
            xpath.contains(PageSource.APPIUM_ROOT),
            this::mayRead);
    deadline = Deadline.after(Clock.SYSTEM, timeLimit);
    NodeList tags;
    try {
      tags = (NodeList) compiled.evaluate(source.tagOf(scope), XPathConstants.NODESET);
    } catch (XPathException | RuntimeException e) {
      throw deadline.expired()
          ? new InvalidLocatorException(
              0, "this XPath takes more than " + timeLimit.toMillis() + " ms on this screen")
          : refusal(e);
    }
    List<PageElement> found = new ArrayList<>();
    for (int i = 0; i < tags.getLength(); i++) {
      if (tags.item(i).getNodeType() == org.w3c.dom.Node.ATTRIBUTE_NODE) {
        throw new InvalidLocatorException(
            Math.max(0, xpath.lastIndexOf('@')), "this XPath selects attributes, not elements");
      }
      source.elementOf(tags.item(i)).ifPresent(found::add);
    }
    return found;
  }

  private boolean mayRead(Attribute attribute) {
    return xpath.contains(attribute.title())
        || xpath.contains("attribute")
        || xpath.matches("(?s).*@\\s*+(\\*|node).*");
  }

  private static InvalidLocatorException refusal(Throwable error) {
    Throwable cause = error;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String said = String.valueOf(cause.getMessage()).replace(IN_TIME, "");
    return new InvalidLocatorException(
        0, "this XPath gives no elements: " + Printable.of(said, 200).replaceFirst("[.!]$", ""));
  }
}
