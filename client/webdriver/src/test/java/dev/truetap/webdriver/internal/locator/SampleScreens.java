package dev.truetap.webdriver.internal.locator;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.webdriver.internal.source.Page;
import dev.truetap.webdriver.internal.source.PageElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Pages for the tests of locators. Their labels are the elements' own. */
final class SampleScreens {
  static final List<String> TYPES = List.of("Other", "Cell", "Button", "StaticText");
  static final List<String> LABELS =
      List.of("Pay", "pay", "Café", "It's \"so\"", "a`b$c", "1\\2", "支払い");

  private final List<Node> nodes = new ArrayList<>();

  private SampleScreens() {
    add(-1, "Application", "Shop", null, null);
  }

  private int add(
      int parent,
      String type,
      @Nullable String label,
      @Nullable String id,
      @Nullable String value) {
    int index = nodes.size();
    Rect frame = parent < 0 ? new Rect(0, 0, 390, 844) : new Rect(10, 100 + 50 * index, 300, 40);
    nodes.add(
        new Node(
            index,
            parent,
            0,
            type,
            label,
            id,
            value,
            null,
            frame,
            !"off".equals(id),
            true,
            false,
            false,
            false,
            false));
    return index;
  }

  private Page page() {
    return new Page(new Snapshot(nodes, false, null, null, true));
  }

  /**
   * Positions: 1 window, 2 table, 3 and 6 cells, each with a text and a button, 9 to 11 the rest.
   */
  static Page shop() {
    SampleScreens screen = new SampleScreens();
    int window = screen.add(0, "Window", null, null, null);
    int table = screen.add(window, "Other", null, "list", null);
    for (String label : List.of("Café", "Tea")) {
      int cell = screen.add(table, "Cell", null, null, null);
      screen.add(cell, "StaticText", label, null, null);
      screen.add(cell, "Button", "Delete", null, null);
    }
    screen.add(window, "Switch", "Gift", "gift", "1");
    screen.add(window, "Button", "Pay", "off", null);
    screen.add(window, "Element(99)", "Line\u0001 <one>\n& \"two\"", null, null);
    return screen.page();
  }

  static Page random(Random random, int size) {
    SampleScreens screen = new SampleScreens();
    List<Integer> path = new ArrayList<>(List.of(0));
    while (screen.nodes.size() < size) {
      path.subList(1 + random.nextInt(path.size()), path.size()).clear();
      for (int depth = random.nextInt(3); depth >= 0; depth--) {
        String label = random.nextInt(4) == 0 ? null : pick(random, LABELS);
        path.add(screen.add(path.get(path.size() - 1), pick(random, TYPES), label, null, null));
      }
    }
    return screen.page();
  }

  static <T> T pick(Random random, List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  static List<Integer> find(String strategy, String locator, PageElement scope) {
    return ElementLocator.parse(strategy, locator).orElseThrow().find(scope).stream()
        .map(PageElement::position)
        .toList();
  }
}
