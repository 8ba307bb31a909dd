package dev.truetap.internal.contract;

import dev.truetap.internal.io.Printable;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses bad arguments, by name, before anything is sent. */
public final class Checks {
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(45);
  private static final Duration LONGEST = Duration.ofHours(24);
  private static final double FARTHEST = 1_000_000;

  private Checks() {}

  public static <T> T present(String name, @Nullable T value) {
    if (value == null) {
      throw Failure.badInput(name + " is missing.");
    }
    return value;
  }

  public static String notEmpty(String name, @Nullable String text) {
    if (text == null || text.isEmpty()) {
      throw Failure.badInput(name + " is empty.");
    }
    return text;
  }

  /** A list of so many items, none of them missing. */
  public static <T> List<T> all(String item, @Nullable List<T> items, int least, int most) {
    List<T> given = present("The list of " + item + "s", items);
    if (given.size() < least || given.size() > most) {
      throw Failure.badInput(
          "Give " + least + " to " + most + " " + item + "s, not " + given.size() + ".");
    }
    int position = 0;
    for (T one : given) {
      position++;
      present("The " + item + " at position " + position, one);
    }
    return given;
  }

  public static double coordinate(String name, double value) {
    if (!(value >= 0 && value <= FARTHEST)) {
      throw Failure.badInput(name + " must be a number from 0 to 1000000, but is " + value + ".");
    }
    return value;
  }

  public static double distance(String name, double value) {
    if (coordinate(name, value) == 0) {
      throw Failure.badInput(name + " must be above 0.");
    }
    return value;
  }

  /** The duration in milliseconds, if it lies between zero and the limit. */
  public static long millis(String name, @Nullable Duration duration, Duration limit) {
    Duration given = present(name, duration);
    if (given.isNegative() || given.compareTo(limit) > 0) {
      throw Failure.badInput(name + " must be from 0 to " + limit.toSeconds() + " s.");
    }
    return given.toMillis();
  }

  public static Duration timeout(String name, Duration timeout) {
    if (millis(name, timeout, LONGEST) == 0) {
      throw Failure.badInput(name + " must be 1 ms or more.");
    }
    return timeout;
  }

  public static String bundleId(@Nullable String id) {
    if (id == null) {
      throw Failure.badInput(
          "No app is set. Give its bundle id with --app, TRUETAP_APP or Truetap.app.");
    }
    return word("The bundle id", id);
  }

  /** Text that is safe as an argument and as a file name: no option, no path, nothing to quote. */
  public static String word(String name, String text) {
    int at = firstUnsafe(notEmpty(name, text));
    if (at >= 0) {
      throw Failure.badInput(
          name
              + " \""
              + Printable.of(text, 80)
              + "\" has a character that is not allowed, at position "
              + (at + 1)
              + ".");
    }
    return text;
  }

  /** Whether {@link #word} would accept the text. */
  public static boolean isWord(String text) {
    return !text.isEmpty() && firstUnsafe(text) < 0;
  }

  private static int firstUnsafe(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean plain = c < 128 && Character.isLetterOrDigit(c);
      if (!plain && (i == 0 || ".-_".indexOf(c) < 0)) {
        return i;
      }
    }
    return -1;
  }

  /** The JVM would turn what the locale cannot encode into question marks, without a word. */
  public static void passable(Collection<String> words) {
    Charset locale = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
    for (String word : words) {
      if (word.indexOf(0) >= 0
          || !locale.newEncoder().canEncode(word)
          || !Charset.defaultCharset().newEncoder().canEncode(word)) {
        throw Failure.badInput(
            "An argument or variable holds a character that cannot be passed on. Use a UTF-8 locale.");
      }
    }
  }
}
