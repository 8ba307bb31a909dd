package dev.truetap.tape.internal.mask;

import java.util.Arrays;
import java.util.List;

/**
 * Works out which characters of one string came from typed text, and writes them as placeholders.
 */
final class StringMasker {
  /** Shorter text turns up by chance inside other words. */
  private static final int DISTINCTIVE = 4;

  private static final int SHORTEST_FRAGMENT = 3;

  private final String string;
  private final TypedText[] source;
  private final int[] position;

  private StringMasker(String string) {
    this.string = string;
    this.source = new TypedText[string.length()];
    this.position = new int[string.length()];
  }

  /**
   * Masks one string.
   *
   * @param texts what was typed, longest first
   * @param fieldValue whether the string is a field's content, which may hold any part of a text
   */
  static String mask(String string, List<TypedText> texts, boolean fieldValue) {
    StringMasker masker = new StringMasker(string);
    TypedText.Letters letters = new TypedText.Letters(string);
    for (TypedText typed : texts) {
      if (typed.text().length() >= DISTINCTIVE || typed.text().equals(string)) {
        masker.copiesOf(typed);
      }
    }
    for (TypedText typed : texts) {
      masker.reformatted(typed, letters);
      if (fieldValue) {
        masker.fragment(typed, letters);
      }
    }
    masker.shortTexts(texts, fieldValue);
    return masker.write();
  }

  private void copiesOf(TypedText typed) {
    int length = typed.text().length();
    for (int at = string.indexOf(typed.text());
        at >= 0;
        at = string.indexOf(typed.text(), at + length)) {
      markCopy(at, typed);
    }
  }

  /** The whole text in another case or with other punctuation, as with a card number. */
  private void reformatted(TypedText typed, TypedText.Letters letters) {
    String wanted = typed.letters().folded();
    if (wanted.length() < DISTINCTIVE) {
      return;
    }
    for (int at = letters.folded().indexOf(wanted);
        at >= 0;
        at = letters.folded().indexOf(wanted, at + wanted.length())) {
      if (isWord(letters.origin(at), letters.origin(at + wanted.length() - 1) + 1)) {
        markLetters(letters, at, typed, 0, wanted.length());
      }
    }
  }

  /** A field that holds only part of the text, as when typing was cut off. */
  private void fragment(TypedText typed, TypedText.Letters letters) {
    int length = letters.folded().length();
    int from = typed.letters().folded().indexOf(letters.folded());
    if (from >= 0 && length >= Math.min(SHORTEST_FRAGMENT, typed.letters().folded().length())) {
      markLetters(letters, 0, typed, from, length);
    }
  }

  /** Short texts count in a field, as a word, or where they join up, as a PIN typed key by key. */
  private void shortTexts(List<TypedText> texts, boolean fieldValue) {
    List<TypedText> shorts = texts.stream().filter(t -> t.text().length() < DISTINCTIVE).toList();
    int start = 0;
    while (start < string.length() && !shorts.isEmpty()) {
      int end = markRun(start, shorts);
      boolean touchesMasked = end > start && (isMasked(start - 1) || isMasked(end));
      if (!fieldValue && end - start < DISTINCTIVE && !touchesMasked && !isWord(start, end)) {
        Arrays.fill(source, start, end, null);
      }
      start = Math.max(end, start + 1);
    }
  }

  private int markRun(int start, List<TypedText> shorts) {
    int end = start;
    boolean grew = true;
    while (grew) {
      grew = false;
      for (TypedText typed : shorts) {
        int length = typed.text().length();
        if (string.startsWith(typed.text(), end) && !isMasked(end) && !isMasked(end + length - 1)) {
          markCopy(end, typed);
          end += length;
          grew = true;
          break;
        }
      }
    }
    return end;
  }

  private void markCopy(int at, TypedText typed) {
    for (int i = 0; i < typed.text().length(); i++) {
      mark(at + i, typed, i);
    }
  }

  private void markLetters(
      TypedText.Letters letters, int at, TypedText typed, int from, int count) {
    for (int i = 0; i < count; i++) {
      int here = letters.origin(at + i);
      int there = typed.letters().origin(from + i);
      mark(here, typed, there);
      markPunctuation(here, typed, there, 1);
      markPunctuation(here, typed, there, -1);
    }
  }

  private void markPunctuation(int here, TypedText typed, int there, int way) {
    for (int i = way;
        !isLetter(here + i) && string.regionMatches(here + i, typed.text(), there + i, 1);
        i += way) {
      mark(here + i, typed, there + i);
    }
  }

  private void mark(int at, TypedText typed, int there) {
    if (source[at] == null
        && Placeholder.Casing.anyTurns(typed.text().charAt(there), string.charAt(at))) {
      source[at] = typed;
      position[at] = there;
    }
  }

  private boolean isMasked(int at) {
    return at >= 0 && at < source.length && source[at] != null;
  }

  private boolean isLetter(int at) {
    return at >= 0 && at < string.length() && Character.isLetterOrDigit(string.charAt(at));
  }

  private boolean isWord(int start, int end) {
    return !isLetter(start - 1) && !isLetter(end);
  }

  private String write() {
    StringBuilder out = new StringBuilder();
    int at = 0;
    while (at < string.length()) {
      int end = at;
      while (end < string.length() && source[end] == null) {
        end++;
      }
      out.append(Placeholder.escape(string.substring(at, end)));
      at = end < string.length() ? writePlaceholder(end, out) : end;
    }
    return out.toString();
  }

  private int writePlaceholder(int at, StringBuilder out) {
    Placeholder.Casing best = Placeholder.Casing.SAME;
    for (Placeholder.Casing casing : Placeholder.Casing.values()) {
      if (run(at, casing) > run(at, best)) {
        best = casing;
      }
    }
    int length = run(at, best);
    out.append(Placeholder.of(source[at], position[at], position[at] + length, best));
    return at + length;
  }

  private int run(int start, Placeholder.Casing casing) {
    int at = start;
    while (isMasked(at)
        && source[at].number() == source[start].number()
        && position[at] == position[start] + at - start
        && casing.apply(source[at].text().charAt(position[at])) == string.charAt(at)) {
      at++;
    }
    return at - start;
  }
}
