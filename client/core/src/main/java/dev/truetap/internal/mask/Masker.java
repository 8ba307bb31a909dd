package dev.truetap.internal.mask;

import dev.truetap.internal.io.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Takes secrets out of text that is about to be stored or shown: in any letter case, URL-encoded,
 * JSON-escaped, or grouped as an app groups a card number.
 *
 * <p>Short secrets would match all over. So one of three characters, such as a card's security
 * code, is hidden only as a word, and a shorter one only as the whole text.
 */
public final class Masker {
  private static final int SHORTEST = 3;

  private final Set<String> known = new HashSet<>();
  private final List<String> labels = new ArrayList<>();
  private final Map<String, String> wholeTexts = new HashMap<>();

  /** By their last three letters, or under "" if they have fewer, so that most are never tried. */
  private final Map<String, List<SecretText>> byEnding = new HashMap<>();

  /** Shows the label in place of this secret from now on. Of two labels, the first stays. */
  public synchronized void hide(String secret, String label) {
    // Apps drop the white space around text, and errors quote it with its control characters
    // escaped.
    for (String text : List.of(secret.strip(), Printable.of(secret.strip()))) {
      if (text.isEmpty() || !known.add(text)) {
        continue;
      }
      if (text.length() < SHORTEST) {
        wholeTexts.putIfAbsent(text.toLowerCase(Locale.ROOT), label);
        continue;
      }
      labels.add(label);
      SecretText added = new SecretText(labels.size(), text);
      String letters = added.letters().folded();
      String ending =
          letters.length() < SHORTEST ? "" : letters.substring(letters.length() - SHORTEST);
      byEnding.computeIfAbsent(ending, any -> new ArrayList<>()).add(added);
    }
  }

  /** The text without any of the secrets. */
  public synchronized String apply(String text) {
    if (text.length() < SHORTEST) {
      return wholeTexts.getOrDefault(text.toLowerCase(Locale.ROOT), text);
    }
    if (byEnding.isEmpty()) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    Shown last = null;
    for (Shown shown : SecretFinder.find(text, candidates(text), SecretFinder.Place.MESSAGE)) {
      String between = text.substring(last == null ? 0 : last.end(), shown.start());
      boolean goesOn =
          last != null
              && last.secret().number() == shown.secret().number()
              && shown.from() >= last.to();
      if (!goesOn) {
        out.append(between).append(labels.get(shown.secret().number() - 1));
      }
      last = shown;
    }
    return out.append(text, last == null ? 0 : last.end(), text.length()).toString();
  }

  /** The secrets that the text may hold, longest first. */
  private List<SecretText> candidates(String text) {
    Set<String> endings = new HashSet<>(Set.of(""));
    for (Decoded reading : Decoded.readings(text)) {
      String letters = new SecretText.Letters(reading.text()).folded();
      for (int at = 0; at + SHORTEST <= letters.length(); at++) {
        endings.add(letters.substring(at, at + SHORTEST));
      }
    }
    return endings.stream()
        .flatMap(ending -> byEnding.getOrDefault(ending, List.of()).stream())
        .sorted(
            Comparator.<SecretText>comparingInt(secret -> -secret.text().length())
                .thenComparingInt(SecretText::number))
        .toList();
  }
}
