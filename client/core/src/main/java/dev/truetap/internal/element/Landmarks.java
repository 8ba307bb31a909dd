package dev.truetap.internal.element;

import dev.truetap.Node;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The texts and fields of a screen, as digests in tree order. They tell two screens with one title
 * apart. Digits are left out, so that a counter or a clock does not make a screen a different one.
 *
 * @param fixed those outside every list
 * @param scrolling those inside a list
 */
record Landmarks(List<String> fixed, List<String> scrolling) {
  private static final Pattern DIGITS = Pattern.compile("\\p{Nd}+");

  Landmarks {
    fixed = List.copyOf(fixed);
    scrolling = List.copyOf(scrolling);
  }

  static Landmarks of(ElementTree tree, Identities identities) {
    // A control's caption changes with its state, and bars and alerts are shared by many screens.
    int[] excluded =
        tree.nearestAncestors(
            i -> {
              Node node = tree.node(i);
              return (ElementTypes.isControl(node) && !node.type().equals("Cell"))
                  || ElementTypes.isModal(node)
                  || ElementTypes.isBar(node)
                  || node.type().equals("StatusBar");
            });
    Set<String> fixed = new LinkedHashSet<>();
    Set<String> scrolling = new LinkedHashSet<>();
    for (int i = 0; i < tree.size(); i++) {
      Node node = tree.node(i);
      boolean field = ElementTypes.isField(node);
      if ((field || ElementTypes.isText(node) || node.type().equals("Cell"))
          && excluded[i] == ElementTree.NONE
          && !tree.layout().inKeyboard(i)) {
        String text = DIGITS.matcher(identities.name(node)).replaceAll("");
        String digest =
            field
                ? identities.shortDigest(
                    text, Texts.orEmpty(node.identifier()), Texts.orEmpty(node.placeholder()))
                : identities.shortDigest(text);
        if (field || !text.isEmpty()) {
          (tree.layout().scroller(i) == ElementTree.NONE ? fixed : scrolling).add(digest);
        }
      }
    }
    return new Landmarks(List.copyOf(fixed), List.copyOf(scrolling));
  }

  // Written out, since a record's own equals and hashCode take 10 ms to link in a new process.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Landmarks that
        && fixed.equals(that.fixed)
        && scrolling.equals(that.scrolling);
  }

  @Override
  public int hashCode() {
    return 31 * fixed.hashCode() + scrolling.hashCode();
  }

  /** Whether both screens have fixed landmarks, and none in common. */
  boolean unrelatedTo(Landmarks later) {
    return !fixed.isEmpty()
        && !later.fixed.isEmpty()
        && Collections.disjoint(new HashSet<>(fixed), later.fixed);
  }

  boolean sharesAnyWith(Landmarks later) {
    return !Collections.disjoint(new HashSet<>(fixed), later.fixed)
        || !Collections.disjoint(new HashSet<>(scrolling), later.scrolling);
  }

  /** Whether fixed landmarks have only come or only gone, so that none took another's place. */
  boolean keepsFixedIn(Landmarks later) {
    return nested(fixed, later.fixed);
  }

  /** The same for those in lists, which may also have left at one end and come at the other. */
  boolean keepsScrollingIn(Landmarks later) {
    return nested(scrolling, later.scrolling)
        || scrolled(scrolling, later.scrolling)
        || scrolled(later.scrolling, scrolling);
  }

  private static boolean nested(List<String> one, List<String> other) {
    return new HashSet<>(one).containsAll(other) || new HashSet<>(other).containsAll(one);
  }

  /** Whether the upper list ends with a landmark of the lower, which starts with one of its. */
  private static boolean scrolled(List<String> upper, List<String> lower) {
    return lower.contains(upper.get(upper.size() - 1)) && upper.indexOf(lower.get(0)) > 0;
  }
}
