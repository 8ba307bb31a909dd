package dev.truetap.webdriver.internal.locator;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks the syntax of XPath 1.0, since the JDK's errors name no column. It also adds a predicate
 * to each step. The JDK alone gives the expression its meaning.
 */
final class XPathSyntax {
  static final int MAX_STEPS = 250;

  private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_.-]*+";
  private static final Pattern OPERATOR =
      Pattern.compile("(or|and|div|mod)(?![\\p{L}_])|!=|<=|>=|[=<>+*|-]");
  private static final Pattern CONSTANT =
      Pattern.compile("\"[^\"]*+\"|'[^']*+'|[0-9]++(\\.[0-9]*+)?|\\.[0-9]++");
  private static final Pattern NODE_TYPE =
      Pattern.compile("(node|text|comment|processing-instruction)\\s*+\\(\\s*+\\)");
  private static final Pattern FUNCTION = Pattern.compile(NAME + "(?=\\s*+\\()");
  private static final Pattern AXIS = Pattern.compile(NAME + "(?=\\s*+::)");
  private static final Pattern NAME_TEST = Pattern.compile("\\*|" + NAME);
  private static final Pattern DESCENDANT = Pattern.compile("/\\s*+descendant\\s*+::");
  private static final Pattern STEP_START = Pattern.compile("[.@*\\p{L}_]");

  private static final Set<String> AXES =
      words(
          "ancestor ancestor-or-self attribute child descendant descendant-or-self following"
              + " following-sibling namespace parent preceding preceding-sibling self");
  private static final Set<String> FUNCTIONS =
      words(
          "last position count id local-name namespace-uri name string concat starts-with contains"
              + " substring-before substring-after substring string-length normalize-space"
              + " translate boolean not true false lang number sum floor ceiling round");

  private final Cursor in;
  private final String xpath;
  private final String predicate;
  private final StringBuilder rewritten = new StringBuilder();
  private int copied;
  private int steps;

  private XPathSyntax(String xpath, String predicate) {
    this.in = new Cursor(xpath);
    this.xpath = xpath;
    this.predicate = predicate;
  }

  /** The expression, with the predicate first among those of each step that finds elements. */
  static String withPredicate(String xpath, String predicate) {
    XPathSyntax syntax = new XPathSyntax(xpath, predicate);
    syntax.expression();
    if (!syntax.in.atEnd()) {
      throw syntax.in.expected("/, [, an operator or the end");
    }
    return syntax.rewritten + xpath.substring(syntax.copied);
  }

  /** Puts text in place of all that has been read from this offset on. */
  private void replaceFrom(int start, String text) {
    rewritten.append(xpath, copied, start).append(text);
    copied = in.offset();
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }

  private void expression() {
    do {
      in.take("-");
      operand();
    } while (in.take(OPERATOR) != null);
  }

  private void inner() {
    in.nested(
        () -> {
          expression();
          return true;
        });
  }

  private void operand() {
    if (in.take(CONSTANT) != null) {
      return;
    }
    if (in.sees("\"") || in.sees("'")) {
      throw in.error(in.next(), "this quote is never closed");
    }
    if (in.take("(")) {
      inner();
      in.expect(")");
      predicates();
    } else if (in.sees(FUNCTION) && !in.sees(NODE_TYPE)) {
      call();
      predicates();
    } else if (in.take("//") || !in.take("/") || in.sees(STEP_START)) {
      step();
    }
    while (in.take("//") || in.take("/")) {
      step();
    }
  }

  private void call() {
    int start = in.next();
    String name = in.take(FUNCTION);
    if (!FUNCTIONS.contains(name)) {
      throw in.error(start, "XPath 1.0 has no function " + name);
    }
    in.expect("(");
    if (!in.take(")")) {
      do {
        inner();
      } while (in.take(","));
      in.expect(")");
    }
  }

  private void step() {
    int start = in.next();
    if (in.take("..")) {
      return;
    }
    if (in.take(".")) {
      // The JDK reads "./descendant::" as if it were "descendant-or-self::".
      if (in.sees(DESCENDANT)) {
        replaceFrom(start, "self::node()" + predicate);
      }
      return;
    }
    String axis = in.take("@") ? "attribute" : in.take(AXIS);
    if (axis != null && !AXES.contains(axis)) {
      throw in.error(start, "XPath has no axis " + axis);
    }
    if (axis != null) {
      in.take("::");
    }
    if (in.take(NODE_TYPE) == null && in.take(NAME_TEST) == null) {
      throw in.expected("a name such as XCUIElementTypeButton, or *");
    }
    if (!"attribute".equals(axis)) {
      replaceFrom(in.offset(), predicate);
      steps++;
    }
    if (steps > MAX_STEPS) {
      throw in.error(start, "an XPath may have " + MAX_STEPS + " steps");
    }
    predicates();
  }

  private void predicates() {
    while (in.take("[")) {
      inner();
      in.expect("]");
    }
  }
}
