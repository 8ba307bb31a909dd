package dev.truetap.stub.internal.app;

import dev.truetap.stub.internal.app.AppSpec.Element;
import dev.truetap.stub.internal.app.AppSpec.Page;
import dev.truetap.stub.internal.app.AppSpec.Presence;
import dev.truetap.stub.internal.app.AppSpec.StillElement;
import dev.truetap.stub.internal.app.AppSpec.Tab;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the tree that an app shows now, with the windows and wrappers of a UIKit tree. */
final class Layout {
  private static final Set<String> WRAPPERS = Set.of("Window", "Other", "Group");

  private final RunningApp app;
  private final Variables variables;
  private final Rect display;
  private final long now = System.currentTimeMillis();
  private @Nullable Node editing;

  Layout(RunningApp app, Rect display) {
    this.app = app;
    this.variables = app.variables;
    this.display = display;
  }

  /**
   * The screen that shows the last of these pages, each of which was opened from the one before.
   */
  Screen screen(List<Page> pages) {
    Page page = pages.get(pages.size() - 1);
    AppSpec.Surface surface = page.surface();
    Node root = Node.application(surface == null ? app.spec().name() : surface.host, display);
    if (page.isStill()) {
      page.windows().forEach(window -> addStill(root, window));
    } else {
      addPage(root.addWindow(), pages, app.shownAt);
    }
    addIcons(root);
    if (editing != null) {
      Keyboard.addTo(root, app, editing);
    }
    Dialog alert = surface == null ? app.alert() : null;
    if (alert != null) {
      alert.addTo(root);
    }
    return new Screen(root, page, app.spec().scale());
  }

  private static void addStill(Node parent, StillElement element) {
    Node node = parent.add(element.type(), element.label(), element.rect());
    node.key = element.key();
    node.id = element.id();
    node.value = element.value();
    node.placeholder = element.placeholder();
    node.enabled = element.enabled();
    node.selected = element.selected();
    node.focused = element.focused();
    node.visible = element.visible();
    node.transparent = WRAPPERS.contains(node.type) && node.label.isEmpty() && node.value.isEmpty();
    element.children().forEach(child -> addStill(node, child));
  }

  private void addPage(Node window, List<Page> pages, long since) {
    Page page = pages.get(pages.size() - 1);
    boolean over = page.presented() && pages.size() > 1;
    if (over) {
      addPage(window, pages.subList(0, pages.size() - 1), 0);
    }
    Node content = over ? window.addBackdrop() : window.add("Other", display);
    boolean back = RunningApp.hasBackButton(pages);
    Node bar = back || !page.title().isEmpty() ? navigationBar(content, page, back) : null;
    Node body = content.addWrapper(display);
    for (Element element : page.elements()) {
      place(bar != null && isItemOf(bar, element) ? bar : body, element, 0, 0, since);
    }
    if (!over && page.surface() == null) {
      addTabBar(content);
    }
  }

  /** The bar shows on a tab's screen, and on every screen that was opened from it. */
  private void addTabBar(Node parent) {
    List<Tab> tabs = app.spec().tabs();
    if (tabs.stream().noneMatch(app::isOn)) {
      return;
    }
    double top = display.bottom() - 83;
    Node bar = parent.add("TabBar", "Tab Bar", new Rect(0, top, display.width(), 83));
    double width = display.width() / tabs.size();
    for (Tab tab : tabs) {
      Rect frame = new Rect(bar.children.size() * width + 2, top + 1, width - 4, 48);
      Node button = bar.add("Button", tab.label(), frame);
      button.id = tab.id();
      button.selected = app.isOn(tab);
      button.press = () -> app.showOnly(tab.screen());
    }
  }

  private void addIcons(Node application) {
    int place = 0;
    for (Platform.Icon icon : app.platform.icons()) {
      int row = place / 4;
      Rect frame = new Rect(27 + 90.0 * (place % 4), 70 + 98.0 * row, 66, 86);
      Node node = application.children.get(0).add("Icon", icon.name(), frame);
      node.id = icon.name();
      node.press = icon.open();
      place++;
    }
  }

  private static boolean isItemOf(Node bar, Element element) {
    Rect rect = element.rect();
    return bar.rect.contains(rect.midX(), rect.midY()) && !ElementTypes.scrolls(element.type());
  }

  private Node navigationBar(Node parent, Page page, boolean back) {
    Node bar = parent.add("NavigationBar", new Rect(0, 47, display.width(), 50));
    bar.id = variables.fill(page.title(), Map.of());
    if (back) {
      Node button = bar.add("Button", "Back", new Rect(8, 50, 80, 44));
      button.id = "back";
      button.press = app::goBack;
      button.addCaption();
    }
    if (!bar.id.isEmpty()) {
      bar.add("StaticText", bar.id, new Rect(display.midX() - 85, 60, 170, 24)).id = "title";
    }
    return bar;
  }

  private void place(Node parent, Element element, double dx, double dy, long since) {
    Presence presence = element.presence();
    long appearsAt = variables.lastChange(presence.visibleIf(), since) + presence.delayMs();
    long age = now - appearsAt;
    boolean due = presence.delayMs() == 0 || age >= 0;
    if (!due || age >= presence.hideAfterMs() || !variables.allHold(presence.visibleIf())) {
      return;
    }
    double toGo =
        age >= presence.slideMs() ? 0 : 1 - (double) age / (double) Math.max(1, presence.slideMs());
    double x = dx + Math.rint(presence.slideX() * toGo);
    double y = dy + Math.rint(presence.slideY() * toGo);
    Rect frame = element.rect().moved(x, y);
    boolean scrolls = ElementTypes.scrolls(element.type());
    Node node = (scrolls ? parent.addWrapper(frame) : parent).add(element.type(), frame);
    long enabledAt =
        variables.lastChange(presence.enabledIf(), appearsAt) + presence.enableAfterMs();
    node.enabled =
        presence.enabled()
            && variables.allHold(presence.enabledIf())
            && (presence.enableAfterMs() == 0 || now >= enabledAt);
    describe(node, element);
    // A text or a picture leaves its touches to the control that holds it.
    node.transparent = node.isPassive() && parent.closest(Node::reacts) != null;
    if (node.type.equals("Button") || node.type.equals("Cell")) {
      node.addCaption();
    }
    RunningApp.Offset offset = scrolls ? scroll(node, element) : new RunningApp.Offset(0, 0);
    for (Element child : element.children()) {
      place(node, child, x - offset.x(), y - offset.y(), appearsAt);
    }
  }

  private void describe(Node node, Element element) {
    node.key = element.key();
    node.id = element.id();
    node.label = variables.fill(element.label(), Map.of());
    node.placeholder = element.placeholder();
    node.selected = element.selected();
    node.maxLength = element.maxLength();
    node.handlers = element.handlers();
    node.focused = node.key.equals(app.focus);
    if (node.focused) {
      editing = node;
    }
    if (node.type.equals("Switch")) {
      app.bindSwitch(node, node.key);
    } else if (node.isField()) {
      String text = variables.get(node.key);
      node.value = node.isSecure() ? RunningApp.masked(text) : text;
      node.press = () -> app.focus(node);
    } else {
      node.value = variables.fill(element.value(), Map.of());
    }
    AppSpec.Adjustment adjustment = element.adjustment();
    if (adjustment != null) {
      Adjustable control = new Adjustable(app, node, adjustment);
      node.adjustable = control;
      if (control.isSlider()) {
        node.value = control.percent() + "%";
      } else if (control.isWheel()) {
        node.value = control.row(0);
      }
    }
  }

  /** Measures a list and adds its rows. Returns how far it is scrolled. */
  private RunningApp.Offset scroll(Node list, Element element) {
    Rect frame = element.rect();
    RowLayout rows = new RowLayout(app, list, element);
    double bottom = frame.y() + element.insetTop() + rows.length(false);
    double right = frame.x() + rows.length(true);
    for (Element child : element.children()) {
      bottom = Math.max(bottom, child.rect().bottom());
      right = Math.max(right, child.rect().right());
    }
    list.scrollRangeX = Math.max(0, right - frame.right());
    list.scrollRangeY = Math.max(0, bottom + element.insetBottom() - frame.bottom());
    RunningApp.Offset offset = app.offset(list);
    rows.addFrom(list.rect.x() - offset.x(), list.rect.y() + element.insetTop() - offset.y());
    return offset;
  }
}
