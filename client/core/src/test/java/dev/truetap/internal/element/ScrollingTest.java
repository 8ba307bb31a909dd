package dev.truetap.internal.element;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.truetap.Direction;
import dev.truetap.Dispatched;
import dev.truetap.Node;
import dev.truetap.StubFault;
import dev.truetap.TruetapException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScrollingTest {
  @RegisterExtension final Lab lab = new Lab();

  @Test
  void anElementIsFoundBelowAndThenAbove() {
    lab.open("list");

    for (int row : new int[] {38, 2}) {
      assertThat(lab.find("id=row-" + row).scrollIntoView().steps()).isGreaterThan(1);
      lab.find("id=row-" + row).tap();
      assertThat(lab.done()).endsWith("tap row-" + row, "app pick");
    }
  }

  @Test
  void anElementInViewNeedsNoScroll() {
    lab.open("list");

    assertThat(lab.find("id=row-2").scrollIntoView().dispatched()).isEqualTo(Dispatched.NO);
    assertThat(lab.commands()).containsExactly("snapshot");
  }

  @Test
  void aSearchEndsWithTheListAndOwnsUpToItsScrolls() {
    lab.open("list");

    TruetapException error =
        catchThrowableOfType(TruetapException.class, lab.find("id=none")::scrollIntoView);

    assertThat(error.dispatched()).isEqualTo(Dispatched.YES);
    assertThat(error.code()).isEqualTo("ELEMENT_NOT_FOUND");
    assertThat(lab.done()).hasSize(error.details().completedSteps()).hasSizeBetween(8, 12);
  }

  @Test
  void aScrollThatEndsUnknownIsNotFollowedByAnother() {
    lab.open("list");
    lab.inject(StubFault.on("scroll", StubFault.Phase.AFTER_EFFECT, "error"));

    assertThatThrownBy(lab.find("id=row-38")::scrollIntoView)
        .hasMessageContaining("[dispatched: unknown]");
    assertThat(lab.done()).containsExactly("scroll list");
  }

  @Test
  void onlyTheListThatHoldsTheElementMoves() {
    lab.open("shelves");
    Map<String, Runnable> scrolls =
        Map.of(
            "small", lab.find("label=\"Item 8\" within(id=small)")::scrollIntoView,
            "large", lab.find("id=large-19")::scrollIntoView,
            "strip", () -> lab.find("label=Far within(id=strip)").scrollIntoView(Direction.RIGHT));

    scrolls.forEach(
        (list, scroll) -> {
          lab.mark();
          scroll.run();
          assertThat(lab.done()).containsOnly("drag " + list);
        });
    assertThat(lab.find("id~='^(small-8|large-19|far)$' visible").all()).hasSize(3);
  }

  @Test
  void withNothingToScrollNothingIsSent() {
    assertThat(lab.inVain(device -> device.find("id=beyond").scrollIntoView()).code())
        .isEqualTo("ELEMENT_NOT_FOUND");
    assertThat(lab.commands()).containsOnly("snapshot");
  }

  @Test
  void aSwipeMovesTheFingerThatWay() {
    lab.open("list");

    lab.find("id=list").swipe(Direction.UP);

    assertThat(lab.done()).containsExactly("drag list");
    assertThat(lab.find("label~='^Row (2|20)$'").all())
        .extracting(Node::label)
        .containsExactly("Row 20");
  }

  @Test
  void aRowIsBroughtOutFromUnderAFloatingButton() {
    lab.find("id=feed-link").tap();
    lab.mark();

    assertThat(lab.find("id=post-11").scrollIntoView().steps()).isEqualTo(1);
    lab.find("id=post-11").tap();

    assertThat(lab.done()).containsExactly("scroll feed", "tap post-11");
  }
}
