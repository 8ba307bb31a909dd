package dev.truetap.internal.text;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The runner's spelling of enum constants. */
public final class WireNames {
  private WireNames() {}

  /** {@code BACK_IN_APP} as {@code backInApp}. */
  public static String camel(Enum<?> constant) {
    StringBuilder name = new StringBuilder(dashed(constant));
    for (int dash = name.indexOf("-"); dash >= 0; dash = name.indexOf("-")) {
      name.deleteCharAt(dash).setCharAt(dash, Character.toUpperCase(name.charAt(dash)));
    }
    return name.toString();
  }

  /** {@code LANDSCAPE_LEFT} as {@code landscape-left}. */
  public static String dashed(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant that is spelt so in camel case. */
  public static <E extends Enum<E>> Optional<E> parse(Class<E> type, String camel) {
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> camel(constant).equals(camel))
        .findFirst();
  }
}
