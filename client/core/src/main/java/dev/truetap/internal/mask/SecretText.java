package dev.truetap.internal.mask;

/** One text that must not be shown, such as what a program typed. */
public final class SecretText {
  private final int number;
  private final String text;
  private final Letters letters;

  /** The number is its place among the distinct texts of a run, from 1. */
  public SecretText(int number, String text) {
    this.number = number;
    this.text = text;
    this.letters = new Letters(text);
  }

  public int number() {
    return number;
  }

  public String text() {
    return text;
  }

  Letters letters() {
    return letters;
  }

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
