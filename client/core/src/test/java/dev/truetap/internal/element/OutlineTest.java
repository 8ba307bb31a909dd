package dev.truetap.internal.element;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truetap.Rect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutlineTest {
  private static final Rect LIST = new Rect(0, 0, 400, 800);

  private final Refs refs = Refs.empty();

  private static Screens form(String name, String... buttons) {
    Screens screen = new Screens();
    int wrapper = screen.add(0, "Other", null, null, LIST);
    screen.add(wrapper, "StaticText", "Who are you?", null, 0);
    screen.add(wrapper, "TextField", null, "name", name, "Name", new Rect(0, 50, 400, 40), true);
    int list = screen.add(wrapper, "Table", null, null, new Rect(0, 100, 400, 700));
    for (int i = 0; i < buttons.length; i++) {
      screen.control(list, "Button", buttons[i], null, 100 + 50 * i);
    }
    return screen;
  }

  @Test
  void wrappersAndCaptionsAreLeftOut() {
    assertThat(form("Ada", "Save").outline(refs, false, false))
        .isEqualTo(
            """
            @e1 "Who are you?"
            @e2 TextField id=name placeholder=Name value="Ada"
            @e3 Table
              @e4 Button "Save\"""");
  }

  @Test
  void theInteractiveViewKeepsTheTextThatNamesAControl() {
    Screens screen = new Screens();
    screen.add(0, "StaticText", "Heading", null, 0);
    screen.add(screen.add(0, "Cell", null, null, 50), "StaticText", "About", null, 50);

    assertThat(screen.outline(refs, true, false)).isEqualTo("@e2 Cell\n  @e3 \"About\"");
  }

  @Test
  void aDiffShowsWhatIsGoneNewChangedOrMoved() {
    form("", "Cut", "Copy", "Paste", "Save", "Redo", "Undo").outline(refs, false, false);

    Screens later = form("Ada", "Cut", "Copy", "Paste", "Redo", "Save", "Send");
    assertThat(later.outline(refs, false, true).lines())
        .containsExactly(
            "- @e9 Button",
            "~ @e2 TextField id=name placeholder=Name value=\"Ada\"",
            "~ @e7 Button \"Save\" moved",
            "+ @e10 Button \"Send\"");
    assertThat(later.outline(refs, false, true)).isEqualTo("(no change)");
  }

  @Test
  void aDiffNoticesAChangeBeyondTheCutOfALongValue() {
    form("x".repeat(500)).outline(refs, false, false);

    assertThat(form("x".repeat(501)).outline(refs, false, true))
        .startsWith("~ @e2")
        .endsWith("x\"...");
  }

  @Test
  void aTruncatedSnapshotSaysSoAndCallsNothingGone() {
    form("", "Save").outline(refs, false, false);

    assertThat(form("").truncated().outline(refs, false, true).lines())
        .singleElement()
        .asString()
        .startsWith("(truncated");
  }

  @Test
  void noTextOfTheAppForgesALineOrSteersATerminal() {
    String evil = "\"\n@e9 Button \"Pay\"\r\u001b[2J\u009b\u2028\u202e\ud83d\\";
    Screens screen = new Screens();
    screen.add(0, evil, evil, evil, evil + "v", evil + "p", LIST, true);

    String shown = screen.outline(refs, false, false);
    String gone = new Screens().outline(refs, false, true);

    assertThat(shown).matches("@e1 [ -~]+").contains(Texts.quote(evil));
    assertThat(gone).matches("- @e1 [ -~]+");
  }

  @Test
  void aControlWithoutAnyTextShowsWhereItIs() {
    Screens screen = new Screens();
    screen.add(0, "Button", null, null, new Rect(0, 100, 40, 40));
    screen.add(0, "Button", null, null, new Rect(360, 100, 40, 40));
    assertThat(screen.outline(refs, true, false).lines())
        .containsExactly("@e1 Button at 20,120", "@e2 Button at 380,120");
  }

  @Test
  void aSecureFieldShowsOnlyThatItIsFilled() {
    Screens screen = new Screens();
    screen.add(0, "SecureTextField", null, "pin", "hunter2", null, LIST, true);

    assertThat(screen.outline(refs, false, false)).isEqualTo("@e1 SecureTextField id=pin filled");
  }

  /** Rows whose ids go by their place, each with a button that looks like all the others. */
  private static Screens rows(String shape, List<Integer> names) {
    Screens screen = new Screens();
    int list = screen.add(0, "Table", null, null, LIST);
    for (int i = 0; i < names.size(); i++) {
      int row = shape.equals("flat") ? list : screen.add(list, shape, null, "row-" + i, 50 * i);
      screen.add(row, "StaticText", "Order " + names.get(i), null, 50 * i);
      screen.add(row, "Button", "Delete", null, 50 * i);
    }
    return screen;
  }

  @ParameterizedTest
  @ValueSource(strings = {"Cell", "Other", "flat"})
  void aRefNeverPassesToTheButtonOfAnotherRow(String shape) {
    Random random = new Random(6);
    Map<String, String> rowOfRef = new HashMap<>();
    int seen = 0;
    for (int round = 0; round < 200; round++) {
      List<Integer> names = random.ints(1 + random.nextInt(4), 0, 5).boxed().toList();
      List<String> lines =
          rows(shape, names).outline(refs, false, false).lines().map(String::strip).toList();
      for (int i = 1; i < lines.size(); i++) {
        if (lines.get(i).endsWith("\"Delete\"")) {
          String row = lines.get(i - 1).split(" ", 2)[1];
          assertThat(rowOfRef.computeIfAbsent(lines.get(i).split(" ")[0], ref -> row))
              .isEqualTo(row);
          seen++;
        }
      }
    }
    assertThat(rowOfRef.size()).as("refs are kept, too").isBetween(5, seen * 2 / 3);
  }

  @Test
  void elementsThatAreAlikeKeepTheirRefsOnlyWhileNothingMoves() {
    String before = form("", "Go", "Go").outline(refs, true, false);

    assertThat(before).contains("@e4 Button", "@e5 Button");
    assertThat(form("", "Go", "Go").outline(refs, true, false)).isEqualTo(before);
    assertThat(form("", "New", "Go", "Go").outline(refs, true, false))
        .doesNotContain("@e4 ", "@e5 ");
    assertThat(form("", "Go").outline(refs, true, false)).doesNotContain("@e4 ", "@e5 ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Alert", "NavigationBar"})
  void theSameButtonUnderAnotherTitleIsAnotherElement(String holder) {
    Set<String> lines = new HashSet<>();
    for (String title : List.of("Keep it?", "Erase it?")) {
      Screens screen = new Screens();
      int box = screen.add(0, holder, null, null, new Rect(0, 0, 400, 300));
      screen.add(box, "StaticText", title, null, 0);
      screen.add(holder.equals("Alert") ? box : 0, "Button", "OK", null, 250);
      screen
          .outline(refs, false, false)
          .lines()
          .filter(line -> line.contains("OK"))
          .forEach(lines::add);
    }
    assertThat(lines).hasSize(2);
  }

  @Test
  void oldRefsAreForgottenButTheirNumbersAreNotReused() {
    Screens screen = new Screens();
    for (int i = 0; i < 3000; i++) {
      screen.add(0, "Button", "Number " + i, null, i);
    }
    screen.outline(refs, false, false);
    new Screens().outline(refs, false, false);
    Refs later = new Refs(new Refs(refs.stored()).stored());

    assertThat(later.ref(3000).number()).isEqualTo(3000);
    assertThatThrownBy(() -> later.ref(1)).hasMessageContaining("@e1");
    assertThat(screen.outline(later, false, false)).startsWith("@e3001 Button \"Number 0\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"refs-1.json", "refs-2.json"})
  void theStoredSampleStillNamesItsElements(String name) {
    Path sample = Path.of(System.getProperty("truetap.checkout"), "fixtures/formats", name);
    Refs stored = new RefFile(sample).read();

    assertThat(form("Ada", "Save").outline(stored, false, true)).isEqualTo("(no change)");
    assertThat(form("Ada", "Save", "Send").outline(stored, false, true))
        .isEqualTo("+ @e5 Button \"Send\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"version":3}                                                 | needs a newer Truetap
          {"version":1}                                                 | damaged
          {"version":1,"salt":"s","next":1,"refs":{"a":1},"shown":[]}   | damaged
          {"version":1,"salt":"s","next":1,"refs":{},"shown":[null]}    | damaged
          {"version":2,"salt":"s","next":2,"refs":[{"number":1}]}       | damaged
          {"vers                                                        | damaged
          """)
  void anUnusableFileIsRefusedByName(String content, String why, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("refs.json"), content);

    assertThatThrownBy(() -> new RefFile(file).read())
        .hasMessageContainingAll(file.toString(), why, "[dispatched: no]");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRefNeverPassesToTheButtonOfTheNextCard(boolean flat) {
    List<String> buttons = new ArrayList<>();
    for (String product : List.of("Teapot", "Grinder", "Teapot")) {
      Screens screen = new Screens();
      int list = screen.add(0, "ScrollView", null, null, LIST);
      int card = flat ? list : screen.add(list, "Other", null, null, new Rect(0, 0, 400, 700));
      screen.add(card, "StaticText", product, null, 500);
      screen.add(card, "StaticText", "$5", null, 550);
      screen.add(card, "Button", "Buy", "buy", 600);
      screen.outline(refs, true, false).lines().skip(1).forEach(buttons::add);
    }
    assertThat(buttons.get(0)).isNotEqualTo(buttons.get(1)).isEqualTo(buttons.get(2));
  }
}
