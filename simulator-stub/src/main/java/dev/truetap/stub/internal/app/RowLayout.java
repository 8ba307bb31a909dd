package dev.truetap.stub.internal.app;

import dev.truetap.stub.internal.app.AppSpec.Element;
import dev.truetap.stub.internal.app.AppSpec.Rows;
import java.util.Map;

/** Lays out the rows of a list, in the shapes that UIKit and SwiftUI give them. */
final class RowLayout {
  /** How many rows of a run exist on each side of those in sight, without {@code keepOffscreen}. */
  private static final int SPARE_ROWS = 200;

  private final RunningApp app;
  private final Node list;
  private final Element element;

  RowLayout(RunningApp app, Node list, Element element) {
    this.app = app;
    this.list = list;
    this.element = element;
  }

  /** The length of all the rows that run down the list, or of all that run across it. */
  double length(boolean across) {
    return element.rows().stream()
        .filter(rows -> rows.runsAcross() == across)
        .mapToDouble(rows -> count(rows) * rows.pitch())
        .sum();
  }

  /** Adds the rows, the first with its corner at this point. */
  void addFrom(double left, double top) {
    double passed = 0;
    for (Rows rows : element.rows()) {
      boolean across = rows.runsAcross();
      double start = (across ? left : top) + passed;
      double firstInSight = ((across ? list.rect.x() : list.rect.y()) - start) / rows.pitch();
      double inSight = (across ? list.rect.width() : list.rect.height()) / rows.pitch();
      int count = count(rows);
      int spare = element.keepOffscreen() ? AppReader.MAX_ROWS : SPARE_ROWS;
      double end = Math.min(count, firstInSight + inSight + spare);
      for (int i = (int) Math.max(0, firstInSight - spare); i < end; i++) {
        double at = start + i * rows.pitch();
        Rect frame =
            across
                ? new Rect(at, top, rows.width(), rows.height())
                : new Rect(list.rect.x(), at, list.rect.width(), rows.height());
        addRow(rows, rows.newestFirst() ? count - i : i + 1, list.add("Cell", frame));
      }
      passed += count * rows.pitch();
    }
  }

  private int count(Rows rows) {
    if (rows.countVariable().isEmpty()) {
      return rows.count();
    }
    double asked = app.variables.number(rows.countVariable()).doubleValue();
    return (int) Math.max(0, Math.min(AppReader.MAX_ROWS, asked));
  }

  private void addRow(Rows rows, int number, Node cell) {
    Map<String, String> position = Map.of("n", Integer.toString(number));
    String id = app.variables.fill(rows.id(), position);
    String label =
        app.variables.fill(
            number <= rows.labels().size() ? rows.labels().get(number - 1) : rows.label(),
            position);
    String variable = id.isEmpty() ? rows.key() + "#" + number : id;
    Node control =
        switch (rows.style()) {
          case PLAIN -> plain(cell, id, label);
          case DISCLOSURE -> disclosure(cell, id, label);
          case BUTTON -> button(cell, id, label);
          case SWITCH -> switchAtEnd(cell, id, label, variable);
          case TOGGLE -> switchInSwitch(cell, id, label, variable);
          case CUSTOM -> {
            cell.id = id;
            yield cell;
          }
        };
    control.locals = Map.of("n", Integer.toString(number), "label", label);
    control.handlers = rows.handlers();
    rows.children().forEach(child -> addChild(cell, child, control.locals));
  }

  private void addChild(Node cell, Element child, Map<String, String> locals) {
    Node node = cell.add(child.type(), child.rect().moved(cell.rect.x(), cell.rect.y()));
    node.id = app.variables.fill(child.id(), locals);
    node.label = app.variables.fill(child.label(), locals);
    node.value = app.variables.fill(child.value(), locals);
    node.enabled = child.presence().enabled();
    node.handlers = child.handlers();
    node.locals = locals;
    node.transparent = node.isPassive();
    if (node.type.equals("Button")) {
      node.addCaption();
    }
  }

  private static Node plain(Node cell, String id, String label) {
    cell.id = id;
    cell.label = label;
    cell.addCaption();
    return cell;
  }

  private static Node disclosure(Node cell, String id, String label) {
    cell.id = id;
    cell.label = label;
    Rect row = cell.rect;
    cell.addWrapper(new Rect(row.x() + 20, row.bottom() - 1, row.width() - 20, 1));
    addText(cell, label);
    Node chevron = cell.addTransparent("Button", "chevron", atEnd(row, 12, 14));
    chevron.id = "chevron";
    chevron.enabled = false;
    return cell;
  }

  private static Node button(Node cell, String id, String label) {
    Node button = cell.addWrapper(cell.rect).add("Button", label, cell.rect);
    button.id = id;
    addText(button, label);
    button.addTransparent("Image", "", atEnd(cell.rect, 12, 14)).id = "chevron.forward";
    return button;
  }

  private Node switchAtEnd(Node cell, String id, String label, String variable) {
    cell.label = label;
    addText(cell, label);
    Node control = addSwitch(cell, variable);
    control.id = id;
    control.label = label;
    cell.value = control.value;
    return control;
  }

  /** SwiftUI's toggle: a labelled switch as wide as the row, in which only a small one works. */
  private Node switchInSwitch(Node cell, String id, String label, String variable) {
    Node wide = cell.addWrapper(cell.rect).add("Switch", label, cell.rect);
    wide.id = id;
    addText(wide, label);
    Node control = addSwitch(wide, variable);
    wide.value = control.value;
    return control;
  }

  private Node addSwitch(Node parent, String variable) {
    Node control = parent.add("Switch", atEnd(parent.rect, 51, 31));
    app.bindSwitch(control, variable);
    return control;
  }

  private static void addText(Node parent, String label) {
    Rect row = parent.rect;
    double width = Math.max(1, Math.min(12 + 9.0 * label.length(), row.width() - 100));
    double height = Math.min(22, row.height());
    parent.addTransparent(
        "StaticText", label, new Rect(row.x() + 20, row.midY() - height / 2, width, height));
  }

  private static Rect atEnd(Rect row, double width, double fullHeight) {
    double height = Math.min(fullHeight, row.height());
    return new Rect(row.right() - 20 - width, row.midY() - height / 2, width, height);
  }
}
