package dev.truetap.tape.internal.mask;

/** A string's letters and digits in lower case, and where each one stood. */
final class Letters {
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
