package dev.truetap.webdriver.internal.locator;

import dev.truetap.internal.io.Printable;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a locator's text, for the parsers. White space before a token is skipped. */
final class Cursor {
  static final int MAX_NESTING = 32;

  private final String text;
  private final IntUnaryOperator toLocatorOffset;
  private int offset;
  private int nesting;

  Cursor(String text) {
    this(text, IntUnaryOperator.identity());
  }

  /** A cursor on a part of a locator, whose errors name columns of the whole. */
  Cursor(String text, IntUnaryOperator toLocatorOffset) {
    this.text = text;
    this.toLocatorOffset = toLocatorOffset;
  }

  /** The offset of the next token. */
  int next() {
    while (offset < text.length()
        && (Character.isWhitespace(text.charAt(offset))
            || Character.isSpaceChar(text.charAt(offset)))) {
      offset++;
    }
    return offset;
  }

  /** The offset just after what has been read. */
  int offset() {
    return offset;
  }

  boolean atEnd() {
    return next() == text.length();
  }

  /** Whether the next token starts like this. Nothing is read. */
  boolean sees(String start) {
    return text.startsWith(start, next());
  }

  boolean sees(Pattern token) {
    return token.matcher(text).region(next(), text.length()).lookingAt();
  }

  /** Reads this text, if it comes next. */
  boolean take(String token) {
    boolean found = sees(token);
    offset += found ? token.length() : 0;
    return found;
  }

  /** Reads and returns what the pattern matches next, or null. */
  @Nullable String take(Pattern token) {
    Matcher matcher = token.matcher(text).region(next(), text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    offset = matcher.end();
    return matcher.group();
  }

  /** Reads one character, white space included, or gives -1 at the end. */
  int takeChar() {
    return offset < text.length() ? text.charAt(offset++) : -1;
  }

  /** Reads this character, if it comes next with no white space before it. */
  boolean takeChar(char wanted) {
    boolean found = offset < text.length() && text.charAt(offset) == wanted;
    offset += found ? 1 : 0;
    return found;
  }

  void expect(String token) {
    if (!take(token)) {
      throw expected(token);
    }
  }

  /** Reads something one level deeper, unless that is too deep. */
  <T> T nested(Supplier<T> parser) {
    if (++nesting > MAX_NESTING) {
      throw error(next(), "a locator may nest " + MAX_NESTING + " levels deep");
    }
    T parsed = parser.get();
    nesting--;
    return parsed;
  }

  InvalidLocatorException expected(String what) {
    String found = atEnd() ? "the end" : "\"" + Printable.of(text.substring(offset), 20) + "\"";
    return error(offset, "expected " + what + ", but found " + found);
  }

  InvalidLocatorException error(int at, String cause) {
    return new InvalidLocatorException(toLocatorOffset.applyAsInt(at), cause);
  }
}
