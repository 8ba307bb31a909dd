package dev.truetap.tape.internal.mask;

/** How an app changed the case of what was typed. */
enum Casing {
  SAME,
  UPPER,
  LOWER;

  char apply(char typed) {
    return switch (this) {
      case SAME -> typed;
      case UPPER -> Character.toUpperCase(typed);
      case LOWER -> Character.toLowerCase(typed);
    };
  }

  static boolean anyTurns(char typed, char shown) {
    return typed == shown || UPPER.apply(typed) == shown || LOWER.apply(typed) == shown;
  }
}
