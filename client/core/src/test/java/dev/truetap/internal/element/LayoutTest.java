package dev.truetap.internal.element;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Point;
import dev.truetap.Rect;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private final Screens screen = new Screens();

  @Test
  void aRowThatIsScrolledUnderABarIsTouchedWhereItShows() {
    int bar = screen.add(0, "NavigationBar", null, null, new Rect(0, 0, 400, 100));
    int back = screen.add(bar, "Button", "Back", null, 50);
    int list = screen.add(0, "Table", null, null, new Rect(0, 0, 400, 800));
    int hidden = screen.add(list, "Cell", "Hidden", null, 40);
    int partly = screen.add(list, "Cell", "Partly", null, 70);
    Layout layout = screen.tree().layout();

    assertThat(layout.exposed(hidden)).isEmpty();
    assertThat(new TouchTarget(screen.tree(), partly).point()).isEqualTo(new Point(200, 105));
    assertThat(new TouchTarget(screen.tree(), back).inDoubt()).isFalse();
  }

  @Test
  void aRowThatTheRunnerHasCutIsNeitherWholeNorTappedBySelector() {
    int list = screen.add(0, "Table", null, null, new Rect(0, 100, 400, 130));
    int first = screen.add(list, "Cell", "First", null, 100);
    screen.add(list, "Cell", "Second", null, 140);
    int sliver = screen.add(list, "Cell", "Sliver", null, new Rect(0, 220, 400, 10));
    ElementTree tree = screen.tree();

    assertThat(tree.visibleFraction(tree.node(first))).isEqualTo(1);
    assertThat(tree.visibleFraction(tree.node(sliver))).isEqualTo(0.25);
    assertThat(new TouchTarget(tree, first).middleIsFree()).isTrue();
    assertThat(new TouchTarget(tree, sliver).middleIsFree()).isFalse();
  }

  @Test
  void aRowIsNotTouchedInTheStatusBarAboveANavigationBar() {
    screen.add(0, "NavigationBar", null, null, new Rect(0, 50, 400, 44));
    int list = screen.add(0, "Table", null, null, new Rect(0, 0, 400, 800));
    int row = screen.add(list, "Cell", "Row", null, 20);

    assertThat(screen.tree().layout().exposed(row)).isEmpty();
  }

  @Test
  void aFingerAvoidsTheButtonInTheMiddleOfARowAndAControlOverIt() {
    Rect delete = new Rect(170, 100, 60, 40);
    Rect floating = new Rect(80, 90, 80, 80);
    int row = screen.add(0, "Cell", null, "row", 100);
    screen.add(row, "Button", "Delete", null, delete);
    screen.add(0, "Button", "Compose", null, floating);
    TouchTarget target = new TouchTarget(screen.tree(), row);

    assertThat(target.point()).isEqualTo(new Point(280, 120));
    assertThat(target.middleIsFree()).isFalse();
  }

  @Test
  void aCardWhoseWrappersWereLeftOutPutsTheScreenBehindItInDoubt() {
    int behind = screen.add(0, "Other", null, "page", new Rect(0, 0, 400, 800));
    int button = screen.add(behind, "Button", "Top", null, 100);
    screen.add(0, "Button", "Compose", null, 700);
    assertThat(new TouchTarget(screen.tree(), button).inDoubt()).isFalse();

    screen.add(0, "StaticText", "A card", null, 600);
    assertThat(new TouchTarget(screen.tree(), button).inDoubt()).isTrue();
  }

  @Test
  void aListClipsItsRows() {
    int list = screen.add(0, "Table", null, null, new Rect(0, 100, 400, 200));
    int sliver = screen.add(list, "Cell", "Sliver", null, 298);
    int beyond = screen.add(list, "Cell", "Beyond", null, 340);
    Layout layout = screen.tree().layout();

    assertThat(layout.visible(sliver)).isTrue();
    assertThat(layout.exposed(sliver)).isEmpty();
    assertThat(layout.visible(beyond)).isFalse();
  }

  @Test
  void aToolbarThatReportsTheWholeScreenCoversNothing() {
    int list = screen.add(0, "Table", null, null, new Rect(0, 0, 400, 800));
    int row = screen.add(list, "Cell", "Row", null, 300);
    screen.add(0, "Toolbar", "Toolbar", null, new Rect(0, 0, 400, 800));

    assertThat(new TouchTarget(screen.tree(), row).middleIsFree()).isTrue();
    assertThat(new TouchTarget(screen.tree(), row).inDoubt()).isFalse();
  }

  @Test
  void theKeyboardCoversAllButItsKeys() {
    int under = screen.add(0, "Button", "Under", null, 600);
    int keys = screen.add(0, "Keyboard", null, null, new Rect(0, 500, 400, 300));
    int done = screen.add(keys, "Button", "Done", null, 700);
    Layout layout = screen.keyboardFrom(500).tree().layout();

    assertThat(layout.clear(under)).isEmpty();
    assertThat(layout.clear(done)).isPresent();
  }

  @Test
  void theTextOfADisabledButtonIsDisabled() {
    int button = screen.add(0, "Button", null, null, null, null, new Rect(0, 0, 400, 40), false);
    int text = screen.add(button, "StaticText", "Pay", null, 0);

    assertThat(screen.tree().layout().enabled(text)).isFalse();
  }

  @Test
  void aKeyboardThatTheRunnerCouldNotMeasureStillCovers() {
    int under = screen.add(0, "Button", "Under", null, 600);
    screen.add(0, "Keyboard", null, null, new Rect(0, 500, 400, 300));

    assertThat(screen.tree().layout().clear(under)).isEmpty();
  }

  @Test
  void aKeyboardThatHasLeftTheScreenIsNotUp() {
    screen.add(0, "Keyboard", null, null, new Rect(0, 800, 400, 300));

    assertThat(screen.tree().layout().keyboard()).isNull();
  }
}
