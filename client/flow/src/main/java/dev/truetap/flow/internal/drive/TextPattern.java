package dev.truetap.flow.internal.drive;

import dev.truetap.internal.element.Texts;
import java.util.concurrent.CancellationException;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Maestro's rule for text: a JVM regex that must match the whole value, whatever its letter case.
 * One that is not valid stands for itself.
 *
 * <p>Text that does not match as it is gets a second try, with both sides in the form in which the
 * core compares texts. So a typed space finds a no-break space, and an accent finds its decomposed
 * form.
 */
final class TextPattern {
  private static final int FLAGS =
      Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL | Pattern.MULTILINE;

  private final String source;
  private final Pattern pattern;
  private final @Nullable TextPattern folded;

  TextPattern(String source) {
    this.source = source;
    this.pattern = compile(source);
    String plain = Texts.fold(source);
    this.folded = plain.equals(source) ? null : new TextPattern(plain);
  }

  private static Pattern compile(String source) {
    try {
      return Pattern.compile(source, FLAGS);
    } catch (PatternSyntaxException e) {
      return Pattern.compile(source, FLAGS | Pattern.LITERAL);
    }
  }

  boolean matchesText(@Nullable String value) {
    return matchesAnyForm(value, TextPattern::matchesExactText);
  }

  boolean matchesId(@Nullable String id) {
    return matchesAnyForm(id, TextPattern::matchesExactId);
  }

  private boolean matchesAnyForm(@Nullable String value, BiPredicate<TextPattern, String> test) {
    if (value == null) {
      return false;
    }
    if (test.test(this, value)) {
      return true;
    }
    String plain = Texts.fold(value);
    return folded != null
        ? test.test(folded, plain)
        : !plain.equals(value) && test.test(this, plain);
  }

  private boolean matchesExactText(String value) {
    String oneLine = value.replace('\n', ' ');
    return source.equals(value)
        || source.equals(oneLine)
        || matches(value)
        || (!oneLine.equals(value) && matches(oneLine));
  }

  private boolean matchesExactId(String id) {
    return matches(id) || matches(id.substring(id.lastIndexOf('/') + 1));
  }

  private boolean matches(String value) {
    return pattern.matcher(new Interruptible(value)).matches();
  }

  /** The JVM's matcher can backtrack for ever, and hears an interrupt only through its input. */
  private record Interruptible(String text) implements CharSequence {
    @Override
    public char charAt(int index) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
