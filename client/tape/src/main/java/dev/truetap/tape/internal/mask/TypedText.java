package dev.truetap.tape.internal.mask;

/**
 * One text that a program typed.
 *
 * @param number its place among the run's distinct texts, from 1
 */
record TypedText(int number, String text, Letters letters) {
  /** A string's letters and digits in lower case, and where each one stood. */
  static final class Letters {
    private final String folded;
    private final int[] origins;

    Letters(String string) {
      StringBuilder letters = new StringBuilder();
      origins = new int[string.length()];
      for (int i = 0; i < string.length(); i++) {
        if (Character.isLetterOrDigit(string.charAt(i))) {
          origins[letters.length()] = i;
          letters.append(Character.toLowerCase(string.charAt(i)));
        }
      }
      folded = letters.toString();
    }

    String folded() {
      return folded;
    }

    int origin(int index) {
      return origins[index];
    }
  }
}
