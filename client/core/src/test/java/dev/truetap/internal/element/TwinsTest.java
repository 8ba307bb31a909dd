package dev.truetap.internal.element;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Rect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Elements that look the same, but need not be on the screen together. */
class TwinsTest {
  private static final Rect PAGE = new Rect(0, 100, 400, 600);
  private static final Set<Integer> ALEX = Set.of(3, 16, 17, 43, 83);
  private static final int IN_VIEW = 11;

  private Refs refs = Refs.empty();

  private static String payee(int row) {
    return ALEX.contains(row) ? "Alex Kim" : "" + (char) ('A' + row / 26) + (char) ('a' + row % 26);
  }

  /** A list under a heading that stays in it, scrolled so that this row is the first. */
  private static Screens payees(String listType, String shape, int first) {
    Screens screen = new Screens();
    int list = screen.add(0, listType, null, null, PAGE);
    screen.add(list, "StaticText", "Payees", null, 100);
    for (int row = first; row < first + IN_VIEW; row++) {
      int y = 150 + 50 * (row - first);
      int box = shape.equals("flat") ? list : screen.add(list, shape, null, "payee", y);
      screen.add(box, "StaticText", payee(row), null, y);
      screen.add(box, "StaticText", "Account of " + payee(row), null, y);
      screen.add(box, "Button", "Pay", null, y);
    }
    return screen;
  }

  /** The refs of the lines that have this text, after a trip through the stored form. */
  private List<Integer> refsOf(Screens screen, String text) {
    String outline = screen.outline(refs, false, false);
    refs = new Refs(refs.stored());
    return outline
        .lines()
        .filter(line -> line.contains(text))
        .map(line -> Integer.valueOf(line.strip().split(" ", 2)[0].substring(2)))
        .toList();
  }

  private boolean reaches(int ref, Screens screen) {
    return RefPositions.of(List.of(refs.ref(ref)), screen.tree(), refs.salt(), "app")
        .lost()
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Table,Cell", "ScrollView,Other", "Table,flat", "ScrollView,flat"})
  void noScrollGivesARefToAnotherRow(String list, String shape) {
    Random random = new Random(14);
    Map<Integer, Integer> rowOfRef = new HashMap<>();
    for (int round = 0; round < 150; round++) {
      int first = random.nextInt(90);
      List<Integer> buttons = refsOf(payees(list, shape, first), "\"Pay\"");
      for (int i = 0; i < IN_VIEW; i++) {
        int row = first + i;
        assertThat(rowOfRef.computeIfAbsent(buttons.get(i), ref -> row)).isEqualTo(row);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Cell", "Other", "flat"})
  void aRefFollowsItsRowButIsRefusedOnTheTwinInTheSamePlace(String shape) {
    int alex = refsOf(payees("Table", shape, 0), "\"Alex Kim\"").get(0);

    assertThat(reaches(alex, payees("Table", shape, 3))).isTrue();
    assertThat(reaches(alex, payees("Table", shape, 40))).isFalse();
    assertThat(refsOf(payees("Table", shape, 40), "\"Alex Kim\"")).doesNotContain(alex);
    assertThat(refsOf(payees("Table", shape, 1), "\"Alex Kim\"")).containsExactly(alex);
  }

  private static Screens step(String holder, String id, String... texts) {
    Screens screen = new Screens();
    screen.add(screen.add(0, "NavigationBar", null, null, 50), "StaticText", "Sign up", null, 50);
    int page = screen.add(0, holder.equals("pinned") ? "ScrollView" : holder, null, null, PAGE);
    for (int i = 0; i < texts.length; i++) {
      screen.add(page, "StaticText", texts[i], null, 100 + 50 * i);
    }
    int buttons = holder.equals("pinned") ? 0 : page;
    screen.control(buttons, "Button", "Cancel", null, 450);
    screen.control(buttons, "Button", "Help", null, 500);
    screen.control(buttons, "Button", "Continue", id, 550);
    return screen;
  }

  @ParameterizedTest
  @ValueSource(strings = {"Other", "ScrollView", "pinned"})
  void theContinueButtonOfTheNextScreenIsAnotherElement(String holder) {
    int first = refsOf(step(holder, null, "Your name?", "Code expires in 30 s"), "Continue").get(0);

    // In a list, the text just before a button is part of that button's identity.
    boolean listed = holder.equals("ScrollView");
    assertThat(reaches(first, step(holder, null, "Your name?", "Code expires in 30 s"))).isTrue();
    assertThat(reaches(first, step(holder, null, "Your name?", "Code expires in 29 s")))
        .as("a counter is no new screen")
        .isEqualTo(!listed);
    assertThat(reaches(first, step(holder, null, "Your name?", "Code expires in 30 s", "Required")))
        .as("nor is a message that appears")
        .isEqualTo(!listed);
    assertThat(reaches(first, step(holder, null, "Pay now?", "Code expires in 30 s"))).isFalse();
  }

  @Test
  void aButtonsIdTiesItUnlessTheScreensShareNoText() {
    int first = refsOf(step("Other", "next", "Your name?", "Idle"), "Continue").get(0);

    assertThat(reaches(first, step("Other", "next", "Your name?", "Saved"))).isTrue();
    assertThat(reaches(first, step("Other", "next", "Pay now?"))).isFalse();
  }

  @Test
  void aListKeepsItsRefHoweverFarItScrolls() {
    List<Integer> table = refsOf(payees("Table", "Cell", 0), " Table");
    assertThat(refsOf(payees("Table", "Cell", 60), " Table")).hasSize(1).isEqualTo(table);
  }
}
