package dev.truetap.internal.text;

import dev.truetap.Point;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the values of arguments that are given as words. */
public final class Words {
  private Words() {}

  /** The constant that is spelt so, with dashes: {@code landscape-left}. */
  public static <E extends Enum<E>> E choice(Class<E> type, String name, String word) {
    List<E> constants = List.of(type.getEnumConstants());
    for (E constant : constants) {
      if (WireNames.dashed(constant).equalsIgnoreCase(word)) {
        return constant;
      }
    }
    throw Failure.badInput(
        name
            + " must be one of "
            + constants.stream().map(WireNames::dashed).collect(Collectors.joining(", "))
            + ", but is \""
            + Printable.of(word, 80)
            + "\".");
  }

  /** A decimal number. Its range is for the call to check. */
  public static double number(String name, String word) {
    try {
      return new BigDecimal(word).doubleValue();
    } catch (NumberFormatException e) {
      throw Failure.badInput(
          name + " must be a number, but is \"" + Printable.of(word, 80) + "\".");
    }
  }

  /** A point written as {@code X,Y}. */
  public static Point point(String name, String word) {
    int comma = word.indexOf(',');
    if (comma < 0) {
      throw Failure.badInput(name + " must be X,Y, but is \"" + Printable.of(word, 80) + "\".");
    }
    return new Point(
        number("The x of " + name, word.substring(0, comma).strip()),
        number("The y of " + name, word.substring(comma + 1).strip()));
  }
}
