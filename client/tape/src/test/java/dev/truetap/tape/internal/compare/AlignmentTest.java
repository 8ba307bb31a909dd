package dev.truetap.tape.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class AlignmentTest {
  private final Random random = new Random(7);

  private List<String> names(int count, int kinds) {
    return IntStream.range(0, count).mapToObj(i -> "n" + random.nextInt(kinds)).toList();
  }

  /** How many items stay unpaired. Checks that every item is visited once, in order. */
  private static int unpaired(List<String> good, List<String> bad) {
    List<String> seenGood = new ArrayList<>();
    List<String> seenBad = new ArrayList<>();
    int[] count = {0};
    Alignment.walk(
        good,
        bad,
        name -> name,
        (first, second) -> {
          assertThat(first).isEqualTo(second);
          seenGood.add(first);
          seenBad.add(second);
        },
        (gone, come) -> {
          count[0] += gone.size() + come.size();
          seenGood.addAll(gone);
          seenBad.addAll(come);
        });
    assertThat(seenGood).isEqualTo(good);
    assertThat(seenBad).isEqualTo(bad);
    return count[0];
  }

  private static int longestCommonSubsequence(List<String> good, List<String> bad) {
    int[][] best = new int[good.size() + 1][bad.size() + 1];
    for (int i = 0; i < good.size(); i++) {
      for (int j = 0; j < bad.size(); j++) {
        best[i + 1][j + 1] =
            good.get(i).equals(bad.get(j))
                ? best[i][j] + 1
                : Math.max(best[i][j + 1], best[i + 1][j]);
      }
    }
    return best[good.size()][bad.size()];
  }

  @Test
  void shortListsGetTheBestAlignment() {
    for (int round = 0; round < 500; round++) {
      List<String> good = names(random.nextInt(25), 4);
      List<String> bad = names(random.nextInt(25), 4);
      assertThat(unpaired(good, bad))
          .isEqualTo(good.size() + bad.size() - 2 * longestCommonSubsequence(good, bad));
    }
  }

  @Test
  void longListsOfFewNamesDifferOnlyByTheirEdits() {
    List<String> good = names(20_000, 5);
    List<String> bad = new ArrayList<>(good);
    bad.addAll(15_000, Collections.nCopies(3000, "new"));
    bad.subList(9000, 11_000).clear();
    for (int at = 8000; at > 0; at -= 100) {
      bad.remove(at);
    }
    assertThat(unpaired(good, bad)).isEqualTo(3000 + 2000 + 80);
  }

  @Test
  @Timeout(120) // A quadratic alignment takes many minutes over these.
  void longUnlikeListsAreAligned() {
    List<String> good = IntStream.range(0, 100_000).mapToObj(i -> "g" + i).toList();
    List<String> reversed = new ArrayList<>(good);
    Collections.reverse(reversed);
    assertThat(unpaired(good, names(100_000, 1_000_000))).isEqualTo(200_000);
    assertThat(unpaired(good, reversed)).isEqualTo(199_998);
    assertThat(unpaired(names(50_000, 50), names(50_000, 50))).isBetween(50_000, 99_000);
  }
}
