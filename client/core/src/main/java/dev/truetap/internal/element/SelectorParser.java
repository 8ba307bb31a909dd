package dev.truetap.internal.element;

import dev.truetap.Selector;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads the string syntax of selectors. An error names its column. */
public final class SelectorParser {
  private static final int DEEPEST = 16;
  private static final int MOST_CHARS = 20_000;
  private static final int MOST_TERMS = 100;
  private static final String NAMES =
      "id, label, value, text, placeholder, type, enabled, focused, selected, checked, visible,"
          + " nth, hasText, within, has, is, below, above, leftOf and rightOf";

  private final String source;
  private int at;
  private int terms;

  private SelectorParser(String source) {
    this.source = source;
  }

  public static Query parse(@Nullable String selector) {
    SelectorParser parser = new SelectorParser(Checks.present("The selector", selector));
    if (parser.source.length() > MOST_CHARS) {
      throw parser.bad(MOST_CHARS, "a selector has at most " + MOST_CHARS + " characters");
    }
    Query query = parser.terms(0);
    if (parser.more()) {
      throw parser.bad(parser.at, "this ) closes nothing; put text with parentheses in quotes");
    }
    return query;
  }

  private Query terms(int depth) {
    Query query = new Query();
    skipSpaces();
    int start = at;
    if (!more() || next() == ')') {
      throw bad(at, "expected a term such as label=\"Pay\", id=pay or @e3");
    }
    while (more() && next() != ')') {
      term(query, depth);
      query.source = source.substring(start, at);
      if (!atBreak()) {
        throw bad(at, "expected a space here; put text with quotes or parentheses in quotes");
      }
      skipSpaces();
    }
    return query;
  }

  private void term(Query query, int depth) {
    int start = at;
    if (++terms > MOST_TERMS) {
      throw bad(start, "a selector has at most " + MOST_TERMS + " terms");
    }
    if (take("@")) {
      if (query.ref != null) {
        throw bad(start, "there is a ref already");
      }
      query.ref = number(take("e") ? bare() : "", start, "[1-9]", "a ref looks like @e3");
      return;
    }
    while (more() && Character.isLetter(next())) {
      at++;
    }
    String name = source.substring(start, at);
    Selector.Field field = named(Selector.Field.values(), name);
    Selector.State state = named(Selector.State.values(), name);
    Query.Relation relation = named(Query.Relation.values(), name);
    if (field != null) {
      query.texts.add(text(field, name));
    } else if (state != null) {
      if (query.states.put(state, flag(name)) != null) {
        throw bad(start, name + " is given twice");
      }
    } else if (relation == Query.Relation.HAS_TEXT) {
      expect("=", "expected = right after hasText");
      Query part = new Query();
      part.texts.add(TextTerm.containing(Selector.Field.TEXT, operand(false, false)));
      part.source = source.substring(start, at);
      query.relations.add(new Query.Related(relation, part));
    } else if (relation != null) {
      query.relations.add(new Query.Related(relation, inner(name, depth)));
    } else if (name.equals("nth")) {
      if (query.nth != null) {
        throw bad(start, "nth is given twice");
      }
      expect("=", "expected = after nth");
      int digits = at;
      query.nth = number(bare(), digits, "-?[0-9]", "nth takes a whole number: 0, 1, or -1");
    } else {
      throw bad(
          start,
          "this is no term. The terms are "
              + NAMES
              + ". Text with spaces goes in quotes, as in label=\"Sign in\"");
    }
  }

  private TextTerm text(Selector.Field field, String name) {
    boolean contains = take("*=");
    boolean regex = !contains && take("~=");
    if (!contains && !regex) {
      expect("=", "expected =, *= or ~= right after " + name);
    }
    int start = at;
    String text = operand(regex, !contains && !regex);
    if (!regex) {
      return contains ? TextTerm.containing(field, text) : TextTerm.exact(field, text);
    }
    try {
      String folded = Texts.fold(text);
      return new TextTerm(field, TextTerm.Match.EXPRESSION, folded, Regexes.compile(folded));
    } catch (IllegalArgumentException e) {
      throw bad(start, "this is no usable RE2 expression: " + e.getMessage());
    }
  }

  private String operand(boolean regex, boolean mayBeEmpty) {
    int start = at;
    boolean quoted = more() && (next() == '"' || next() == '\'');
    String text = quoted ? quoted(regex) : bare();
    if (text.isEmpty() && !(quoted && mayBeEmpty)) {
      throw bad(start, "expected the text to look for");
    }
    return text;
  }

  private boolean flag(String name) {
    if (!take("=")) {
      return true;
    }
    int start = at;
    String word = bare();
    if (!word.equals("true") && !word.equals("false")) {
      throw bad(start, name + " takes true or false");
    }
    return word.equals("true");
  }

  private Query inner(String name, int depth) {
    int open = at;
    expect("(", "expected a selector in parentheses, as in " + name + "(id=list)");
    if (depth == DEEPEST) {
      throw bad(open, "selectors nest no more than " + DEEPEST + " deep");
    }
    Query inner = terms(depth + 1);
    if (!take(")")) {
      throw bad(open, "this ( is never closed");
    }
    return inner;
  }

  private int number(String digits, int start, String first, String otherwise) {
    if (!digits.matches(first + "[0-9]{0,8}")) {
      throw bad(start, otherwise);
    }
    return Integer.parseInt(digits);
  }

  private String bare() {
    int start = at;
    while (!atBreak() && "(\"'".indexOf(next()) < 0) {
      at++;
    }
    return source.substring(start, at);
  }

  private String quoted(boolean regex) {
    int open = at;
    char quote = source.charAt(at++);
    StringBuilder text = new StringBuilder();
    while (more()) {
      char c = source.charAt(at++);
      if (c == quote) {
        return text.toString();
      }
      text.append(c == '\\' && more() ? escaped(regex) : c);
    }
    throw bad(open, "this quote is never closed");
  }

  /** The character that a backslash stands for. In a regex, one that means nothing here stays. */
  private char escaped(boolean regex) {
    int backslash = at - 1;
    int known = "\\\"'nrt".indexOf(next());
    if (known >= 0) {
      at++;
      return "\\\"'\n\r\t".charAt(known);
    }
    if (take("u")) {
      String digits = source.substring(at, Math.min(source.length(), at + 4));
      if (!digits.matches("[0-9a-fA-F]{4}")) {
        throw bad(backslash, "\\u takes four hex digits");
      }
      at += 4;
      return (char) HexFormat.fromHexDigits(digits);
    }
    if (!regex) {
      throw bad(backslash, "this escape is unknown; write \\\\ for a backslash");
    }
    return '\\';
  }

  private static <E extends Enum<E>> @Nullable E named(E[] constants, String name) {
    for (E constant : constants) {
      if (WireNames.camel(constant).equals(name)) {
        return constant;
      }
    }
    return null;
  }

  private void expect(String token, String otherwise) {
    if (!take(token)) {
      throw bad(at, otherwise);
    }
  }

  private boolean take(String token) {
    boolean there = source.startsWith(token, at);
    at += there ? token.length() : 0;
    return there;
  }

  private void skipSpaces() {
    while (more() && Character.isWhitespace(next())) {
      at++;
    }
  }

  private boolean atBreak() {
    return !more() || next() == ')' || Character.isWhitespace(next());
  }

  private boolean more() {
    return at < source.length();
  }

  private char next() {
    return source.charAt(at);
  }

  private Failure bad(int position, String why) {
    return Failure.badInput(
        "The selector `"
            + Printable.of(source, 200)
            + "` is bad at column "
            + (source.codePointCount(0, position) + 1)
            + ": "
            + why
            + ".");
  }
}
