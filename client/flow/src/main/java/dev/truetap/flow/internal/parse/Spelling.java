package dev.truetap.flow.internal.parse;

import com.github.difflib.DiffUtils;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that a misspelt one was meant to be. */
public final class Spelling {
  private Spelling() {}

  public static Optional<String> nearest(String word, Collection<String> known) {
    int allowed = Math.max(2, word.length() / 3);
    return known.stream()
        .filter(candidate -> Math.abs(candidate.length() - word.length()) <= allowed)
        .filter(candidate -> distance(word, candidate) <= Math.min(allowed, word.length() - 1))
        .min(
            Comparator.<String>comparingInt(candidate -> distance(word, candidate))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** "; did you mean 'x'?", or else {@code otherwise}. */
  public static String suggestion(String word, Collection<String> known, String otherwise) {
    return nearest(word, known).map(meant -> "; did you mean '" + meant + "'?").orElse(otherwise);
  }

  private static int distance(String a, String b) {
    return DiffUtils.diff(letters(a), letters(b)).getDeltas().stream()
        .mapToInt(delta -> Math.max(delta.getSource().size(), delta.getTarget().size()))
        .sum();
  }

  private static List<Integer> letters(String word) {
    return word.toLowerCase(Locale.ROOT).codePoints().boxed().toList();
  }
}
