package dev.truetap.internal.mask;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Works out which characters of one string came from secret text. */
public final class SecretFinder {
  /** What kind of string is searched. */
  public enum Place {
    /** What an app shows, other than a field's content. */
    LABEL,
    /** A field's content, which may hold any part of a text. */
    FIELD,
    /** What a tool or Truetap says, where a secret counts in any case, inside a word too. */
    MESSAGE
  }

  /** Shorter text turns up by chance inside other words. */
  private static final int DISTINCTIVE = 4;

  private static final int SHORTEST_FRAGMENT = 3;

  private final String string;
  private final SecretText[] source;
  private final int[] position;

  private SecretFinder(String string) {
    this.string = string;
    this.source = new SecretText[string.length()];
    this.position = new int[string.length()];
  }

  /**
   * The stretches of the string that show secrets, in order and without overlap.
   *
   * @param texts longest first
   */
  public static List<Shown> find(String string, List<SecretText> texts, Place place) {
    if (texts.isEmpty()) {
      return List.of();
    }
    List<Decoded> readings = Decoded.readings(string);
    if (place == Place.MESSAGE) {
      // As it stands, an escaped secret can pass for a regrouped one, whose escapes would be left.
      Collections.reverse(readings);
    }
    BitSet taken = new BitSet();
    List<Shown> found = new ArrayList<>();
    for (Decoded reading : readings) {
      SecretFinder finder = new SecretFinder(reading.text());
      finder.markAll(texts, place);
      finder.collect(reading, taken, found);
    }
    found.sort(Comparator.comparingInt(Shown::start));
    return found;
  }

  private void markAll(List<SecretText> texts, Place place) {
    SecretText.Letters letters = new SecretText.Letters(string);
    String lowerCase = place == Place.MESSAGE ? lowerCase(string) : "";
    for (SecretText typed : texts) {
      if (place == Place.MESSAGE) {
        copiesInAnyCase(typed, lowerCase);
      } else if (typed.text().length() >= DISTINCTIVE || typed.text().equals(string)) {
        copiesOf(typed);
      }
    }
    for (SecretText typed : texts) {
      reformatted(typed, letters);
      if (place == Place.FIELD) {
        fragment(typed, letters);
      }
    }
    if (place != Place.MESSAGE) {
      shortTexts(texts, place == Place.FIELD);
    }
  }

  private void copiesInAnyCase(SecretText typed, String lowerCase) {
    String wanted = lowerCase(typed.text());
    int at = lowerCase.indexOf(wanted);
    while (at >= 0) {
      boolean counts = wanted.length() >= DISTINCTIVE || isWord(at, at + wanted.length());
      if (counts) {
        markCopy(at, typed);
      }
      at = lowerCase.indexOf(wanted, at + (counts ? wanted.length() : 1));
    }
  }

  /** Unlike {@link String#toLowerCase}, it keeps every character in its place. */
  private static String lowerCase(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = Character.toLowerCase(characters[i]);
    }
    return new String(characters);
  }

  private void copiesOf(SecretText typed) {
    int length = typed.text().length();
    for (int at = string.indexOf(typed.text());
        at >= 0;
        at = string.indexOf(typed.text(), at + length)) {
      markCopy(at, typed);
    }
  }

  /** The whole text in another case or with other punctuation, as with a card number. */
  private void reformatted(SecretText typed, SecretText.Letters letters) {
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
  private void fragment(SecretText typed, SecretText.Letters letters) {
    int length = letters.folded().length();
    int from = typed.letters().folded().indexOf(letters.folded());
    if (from >= 0 && length >= Math.min(SHORTEST_FRAGMENT, typed.letters().folded().length())) {
      markLetters(letters, 0, typed, from, length);
    }
  }

  /** Short texts count in a field, as a word, or where they join up, as a PIN typed key by key. */
  private void shortTexts(List<SecretText> texts, boolean fieldValue) {
    List<SecretText> shorts = texts.stream().filter(t -> t.text().length() < DISTINCTIVE).toList();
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

  private int markRun(int start, List<SecretText> shorts) {
    int end = start;
    boolean grew = true;
    while (grew) {
      grew = false;
      for (SecretText typed : shorts) {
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

  private void markCopy(int at, SecretText typed) {
    for (int i = 0; i < typed.text().length(); i++) {
      mark(at + i, typed, i);
    }
  }

  private void markLetters(
      SecretText.Letters letters, int at, SecretText typed, int from, int count) {
    for (int i = 0; i < count; i++) {
      int here = letters.origin(at + i);
      int there = typed.letters().origin(from + i);
      mark(here, typed, there);
      markPunctuation(here, typed, there, 1);
      markPunctuation(here, typed, there, -1);
    }
  }

  private void markPunctuation(int here, SecretText typed, int there, int way) {
    for (int i = way;
        !isLetter(here + i) && string.regionMatches(here + i, typed.text(), there + i, 1);
        i += way) {
      mark(here + i, typed, there + i);
    }
  }

  private void mark(int at, SecretText typed, int there) {
    if (source[at] == null
        && Shown.Casing.anyTurns(typed.text().charAt(there), string.charAt(at))) {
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

  /** Adds what is marked in this reading, but for what an earlier reading has taken. */
  private void collect(Decoded reading, BitSet taken, List<Shown> found) {
    for (int at = 0; at < string.length(); at++) {
      if (isMasked(at) && !taken.get(reading.origin(at), reading.origin(at + 1)).isEmpty()) {
        source[at] = null;
      }
      // The halves of a surrogate pair that one escape stands for go together or not at all.
      boolean secondHalf = reading.origin(at) == reading.origin(at + 1);
      if (secondHalf && !(isMasked(at - 1) && isMasked(at))) {
        Arrays.fill(source, at - 1, at + 1, null);
      }
    }
    int at = 0;
    while (at < string.length()) {
      at = isMasked(at) ? collectRun(at, reading, taken, found) : at + 1;
    }
  }

  /** Takes the longest run in one casing, as a stretch for each encoding. Returns its end. */
  private int collectRun(int start, Decoded reading, BitSet taken, List<Shown> found) {
    Shown.Casing best = Shown.Casing.SAME;
    for (Shown.Casing casing : Shown.Casing.values()) {
      if (run(start, casing) > run(start, best)) {
        best = casing;
      }
    }
    int end = start + run(start, best);
    for (int at = start, next; at < end; at = next) {
      next = after(at, end);
      Shown.Encoding encoding = reading.encoding(at, next);
      while (next < end && reading.encoding(next, after(next, end)) == encoding) {
        next = after(next, end);
      }
      int from = position[at];
      found.add(
          new Shown(
              reading.origin(at),
              reading.origin(next),
              source[at],
              from,
              from + next - at,
              best,
              encoding));
    }
    taken.set(reading.origin(start), reading.origin(end));
    return end;
  }

  private int after(int at, int limit) {
    return Math.min(limit, at + Character.charCount(string.codePointAt(at)));
  }

  private int run(int start, Shown.Casing casing) {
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
