package dev.truetap.internal.element;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Selector;
import dev.truetap.Snapshot;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectorTest {
  private final Screens screen = new Screens();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                       | 1  | expected a term
          Pay                      | 1  | no term
          id=a lable=b             | 6  | no term
          label=Sign in            | 12 | goes in quotes
          label = x                | 6  | expected =
          label=                   | 7  | expected the text
          label*=""                | 8  | expected the text
          label="Pay               | 7  | never closed
          label="a"id=b            | 10 | expected a space
          label=Cart(1)            | 11 | expected a space
          label="a\\q"             | 9  | escape is unknown
          label="\\u12"            | 8  | four hex digits
          label="😀" x             | 11 | no term
          label~="(a"              | 8  | missing closing
          label~="(a)\\1"          | 8  | RE2
          label~="((a{99}){99}){99}" | 8 | too large
          enabled=yes              | 9  | true or false
          enabled enabled=false    | 9  | given twice
          nth=x                    | 5  | whole number
          nth=99999999999          | 5  | whole number
          nth=0 nth=1              | 7  | given twice
          within=x                 | 7  | in parentheses
          within()                 | 8  | expected a term
          id=a within(id=b         | 12 | never closed
          id=a)                    | 5  | closes nothing
          @3                       | 1  | like @e3
          @e0                      | 1  | like @e3
          @e1 @e2                  | 5  | ref already
          """)
  void aBadSelectorIsRefusedWithItsColumn(String selector, int column, String why) {
    Failure error = catchThrowableOfType(Failure.class, () -> Selector.parse(selector));

    assertThat(error).hasMessageContaining("column " + column + ":").hasMessageContaining(why);
    assertThat(error.isBadInput()).isTrue();
  }

  @Test
  void nestingIsBounded() {
    assertThatThrownBy(() -> Selector.parse("within(".repeat(1_000)))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("16 deep");
  }

  @Test
  void anyTextStaysTextInABuiltSelector() {
    String alphabet = "a \"'\\()=*~@\n\r\t\u001b\u202e\ud83d.$+nu";
    Random random = new Random(4);
    for (int round = 0; round < 2000; round++) {
      StringBuilder text = new StringBuilder("x");
      random
          .ints(random.nextInt(8), 0, alphabet.length())
          .forEach(i -> text.append(alphabet.charAt(i)));
      Screens one = new Screens();
      int box = one.add(0, "Other", null, text.toString(), 0);
      int wanted = one.add(box, "Button", text.toString(), null, 0);
      one.add(box, "Button", text + "x", null, 0);
      Selector selector = Selector.label(text.toString()).within(Selector.id(text.toString()));

      assertThat(one.select(selector)).as("%s", selector).containsExactly(wanted);
      assertThat(Printable.of(selector.toString())).isEqualTo(selector.toString());
    }
  }

  @Test
  void anyStringIsParsedOrRefusedAsBadInput() {
    String[] pieces = {
      "label", "=", "~=", "\"", "'", "\\", "u", "within(", ")", " ", "nth", "-", "1", "@e", "{",
      "}", "[", "enabled"
    };
    Random random = new Random(5);
    int refused = 0;
    for (int round = 0; round < 5000; round++) {
      StringBuilder source = new StringBuilder(round % 2 == 0 ? "label~=" : "");
      random.ints(1 + random.nextInt(6), 0, pieces.length).forEach(i -> source.append(pieces[i]));
      try {
        Selector parsed = Selector.parse(source.toString());
        assertThat(Selector.parse(parsed.toString())).isEqualTo(parsed);
      } catch (Failure error) {
        assertThat(error).hasMessageContaining("column");
        refused++;
      }
    }
    assertThat(refused).isBetween(1000, 4900);
  }

  @Test
  void eachFieldMatchesWhollyPartlyOrByRegex() {
    Rect rect = new Rect(0, 0, 100, 40);
    int full = screen.add(0, "TextField", "Name", "first", "Ada 36", "Your name", rect, true);
    int empty = screen.add(0, "TextField", null, "last", "Surname", "Surname", rect, true);

    for (String selector :
        List.of(
            "id=first",
            "label=Name",
            "value='Ada 36'",
            "placeholder*=Your",
            "text=Name",
            "text*=Ada",
            "value~=\"^A.a \\d{2}$\"",
            "label~='(?i)^NAME$'")) {
      assertThat(screen.select(selector)).as(selector).containsExactly(full);
    }
    assertThat(screen.select("type=textfield")).containsExactly(full, empty);
    assertThat(screen.select("type=TextField value=\"\"")).containsExactly(empty);
    assertThat(screen.select("text=Surname")).containsExactly(empty);
    assertThat(screen.select("label=name")).isEmpty();
    assertThat(screen.select("label=Nam")).isEmpty();
    assertThat(screen.select("label=N.me")).isEmpty();
    assertThat(screen.select(Selector.matches(Selector.Field.VALUE, "\\d\\d$")))
        .containsExactly(full);
  }

  @Test
  void normalFormAndNoBreakSpacesMakeNoDifference() {
    int decomposed = screen.add(0, "Button", "Cafe\u0301\u00a0noir", null, 0);
    int composed = screen.add(0, "Button", "Caf\u00e9 noir", null, 50);

    for (String text : List.of("Caf\u00e9 noir", "Cafe\u0301\u202fnoir")) {
      assertThat(screen.select(Selector.label(text))).containsExactly(decomposed, composed);
      assertThat(screen.select(Selector.contains(Selector.Field.TEXT, text))).hasSize(2);
      assertThat(screen.select(Selector.matches(Selector.Field.LABEL, text))).hasSize(2);
    }
  }

  @Test
  @Timeout(60)
  void aRegexCannotBacktrackForEver() {
    screen.add(0, "Button", "a".repeat(5000) + "!", null, 0);

    assertThat(screen.select("label~='^(a+)+$'")).isEmpty();
  }

  @Test
  void statesNarrowTheMatches() {
    Rect rect = new Rect(0, 0, 100, 40);
    int on = screen.add(0, "Switch", "Gift", null, "1", null, rect, true);
    int off = screen.add(0, "Switch", "Gift", null, "0", null, rect, false);
    int far = screen.add(0, "Switch", "Gift", null, 900);

    assertThat(screen.select("label=Gift checked")).containsExactly(on);
    assertThat(screen.select("label=Gift enabled=false")).containsExactly(off);
    assertThat(screen.select(Selector.label("Gift").state(Selector.State.VISIBLE, false)))
        .containsExactly(far);
    assertThat(screen.select("focused=false selected=false label=Gift")).hasSize(3);
    assertThat(screen.select("focused")).isEmpty();
  }

  @Test
  void aControlAndItsOwnTextCountAsOne() {
    int wrapper = screen.add(0, "Other", "Pay", null, 0);
    int button = screen.add(wrapper, "Button", "Pay", null, 0);
    int inner = screen.add(button, "Other", "Pay", null, 0);
    int text = screen.add(inner, "StaticText", "Pay", null, 0);

    assertThat(screen.select("label=Pay")).containsExactly(button);
    assertThat(screen.select("label=Pay type=StaticText")).containsExactly(text);
  }

  @Test
  void aRowAndTheControlThatCarriesItsLabelAreOneMatch() {
    int cell = screen.control(0, "Cell", "Wi-Fi", null, 0);
    int toggle = screen.add(cell, "Switch", "Wi-Fi", null, 0);
    int heading = screen.add(0, "StaticText", "Wi-Fi", null, 50);

    assertThat(screen.select("label=Wi-Fi")).containsExactly(toggle, heading);
  }

  @Test
  void relationsAndNthPickAmongEquals() {
    int first = screen.control(0, "Button", "Edit", null, 0);
    int card = screen.add(0, "Other", "Card", null, new Rect(0, 50, 400, 200));
    screen.add(card, "StaticText", "Card", null, 50);
    int second = screen.control(card, "Button", "Edit", null, 100);
    screen.add(0, "StaticText", "Billing", null, 300);
    int fourth = screen.control(0, "Button", "Edit", null, 500);
    int third = screen.control(0, "Button", "Edit", null, 340);
    Selector edit = Selector.label("Edit");

    assertThat(screen.select(edit.within(Selector.label("Card")))).containsExactly(second);
    assertThat(screen.select(edit.below(Selector.text("Billing")))).containsExactly(third, fourth);
    assertThat(screen.select(edit.above(Selector.text("Billing")))).containsExactly(second, first);
    assertThat(screen.select("nth=0 label=Edit above(label=Billing)")).containsExactly(second);
    assertThat(screen.select(edit.nth(1))).containsExactly(second);
    assertThat(screen.select(edit.nth(-1))).containsExactly(third);
    assertThat(screen.select(edit.nth(4))).isEmpty();
    assertThat(screen.select(edit.nth(-5))).isEmpty();
    assertThat(screen.select("label=Edit below(label=Nothing)")).isEmpty();
    assertThatThrownBy(() -> screen.select("label=Billing below(label=Edit)"))
        .hasMessageContaining("4 elements match `label=Edit`");
  }

  @Test
  void indexesThatSkipOrLoopDoNoHarm() {
    Rect rect = new Rect(0, 0, 100, 40);
    Node box =
        new Node(
            7, 9, 0, "Other", null, "box", null, null, rect, true, null, false, false, false,
            false);
    Node inside =
        new Node(
            9, 7, 1, "Button", "Go", null, null, null, rect, true, null, false, false, false,
            false);

    assertThat(
            SelectorParser.parse("within(id=box)")
                .select(new Snapshot(List.of(box, inside), false, null)))
        .containsExactly(inside);
  }

  @Test
  @Timeout(120)
  void aTreeOfAnyDepthIsResolvedAndOutlined() {
    int parent = 0;
    for (int i = 0; i < 20_000; i++) {
      parent = screen.add(parent, "Other", "Box", null, 0);
    }

    assertThat(screen.select("label=Box visible within(label=Box)")).containsExactly(parent);
    assertThat(screen.outline(Refs.empty(), false, false)).isEqualTo("@e1 Other \"Box\"");
  }

  @Test
  void theAppsOwnNameMatchesNothingUnlessItsTypeIsAskedFor() {
    int pay = screen.add(0, "Button", "Pay", null, 380);

    for (String selector : List.of("label=App", "text*=Ap", "within(label=App)")) {
      assertThat(screen.select(selector)).as(selector).isEmpty();
    }
    assertThat(screen.select("enabled nth=0")).containsExactly(pay);
    assertThat(screen.select("label=App type=Application")).containsExactly(0);
  }

  @Test
  void textThatIsDrawnOnItsControlCountsAsThatControlWhereverTheTreeListsIt() {
    int button = screen.add(0, "Button", "Add Photo", null, new Rect(100, 300, 120, 48));
    screen.add(0, "StaticText", "Add Photo", null, new Rect(120, 314, 80, 19));
    assertThat(screen.select("label='Add Photo'")).containsExactly(button);

    int heading = screen.add(0, "StaticText", "Add Photo", null, 100);
    assertThat(screen.select("label='Add Photo'")).containsExactly(button, heading);
  }

  @Test
  void aTitleThatHoldsACopyOfItselfIsTheOneThatAnOutlineLists() {
    int title = screen.add(0, "StaticText", "General", null, 70);
    screen.add(screen.add(title, "Other", null, null, 70), "StaticText", "General", null, 70);

    assertThat(screen.select("label=General")).containsExactly(title);
  }
}
