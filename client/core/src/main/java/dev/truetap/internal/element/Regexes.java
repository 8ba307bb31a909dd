package dev.truetap.internal.element;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.function.Predicate;

/** Compiles the regular expressions of selectors, within bounds of time and memory. */
public final class Regexes {
  private static final int LONGEST = 1000;
  private static final long LARGEST = 5000;

  private Regexes() {}

  /**
   * The test of whether the expression is found in a text.
   *
   * @throws IllegalArgumentException with the reason, if it is not valid or is too large
   */
  public static Predicate<String> compile(String regex) {
    if (regex.length() > LONGEST || unrolledSize(regex) > LARGEST) {
      throw new IllegalArgumentException("it is too large");
    }
    try {
      Pattern pattern = Pattern.compile(regex);
      return text -> pattern.matcher(text).find();
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(e.getDescription(), e);
    }
  }

  /**
   * An upper bound for the size with every counted repeat written out, as RE2/J does without a
   * limit. After a closing parenthesis, a repeat is taken to cover all that came before it.
   */
  private static long unrolledSize(String regex) {
    long size = 0;
    long last = 1;
    for (int i = 0; i < regex.length() && size <= LARGEST; i++) {
      char c = regex.charAt(i);
      int close = c == '{' ? regex.indexOf('}', i) : -1;
      long count = close < 0 ? 0 : count(regex.substring(i + 1, close));
      if (count > 0) {
        size += last * (count - 1);
        last *= count;
        i = close;
      } else {
        size++;
        last = c == ')' ? size : 1;
      }
    }
    return size;
  }

  /** The larger number of {@code 2,5}, or 0 if this is no repeat. */
  private static long count(String bounds) {
    long largest = 0;
    long number = 0;
    for (int i = 0; i < bounds.length(); i++) {
      char c = bounds.charAt(i);
      if (c != ',' && (c < '0' || c > '9')) {
        return 0;
      }
      number = c == ',' ? 0 : Math.min(LARGEST + 1, number * 10 + c - '0');
      largest = Math.max(largest, number);
    }
    return largest;
  }
}
