package dev.truetap.stub.internal.app;

import java.util.List;

/** Lays out an iPhone's keyboard in its own window, with the bar above it and the strip below. */
final class Keyboard {
  private static final String ASSISTANT_ID = "SystemInputAssistantView";
  private static final List<String> LETTERS = List.of("qwertyuiop", "asdfghjkl", "zxcvbnm");

  /** Heights, as they are on a display of 844 points. */
  private static final double WHOLE = 336;

  private static final double ASSISTANT = 45;
  private static final double STRIP = 58;

  private final RunningApp app;
  private final Node field;
  private final Node keys;

  private Keyboard(RunningApp app, Node field, Node keys) {
    this.app = app;
    this.field = field;
    this.keys = keys;
  }

  static boolean isAssistant(Node node) {
    return node.type.equals("Other") && node.id.equals(ASSISTANT_ID);
  }

  /** Adds the keyboard, whose keys type into this field. */
  static void addTo(Node application, RunningApp app, Node field) {
    Rect display = application.rect;
    double scale = display.height() / 844;
    double width = display.width();
    double top = display.height() - Math.rint(WHOLE * scale);
    double keysTop = top + Math.rint(ASSISTANT * scale);
    double strip = Math.rint(STRIP * scale);
    double stripTop = display.height() - strip;
    Node host =
        application.addWindow().add("Other", new Rect(0, top, width, display.height() - top));
    host.add("Other", new Rect(0, top, width, keysTop - top)).id = ASSISTANT_ID;
    Node keys = host.add("Keyboard", new Rect(0, keysTop, width, stripTop - keysTop));
    new Keyboard(app, field, keys).addKeys();
    host.add("Button", "Next keyboard", new Rect(8, stripTop, 70, strip));
    host.add("Button", "Dictate", new Rect(width - 78, stripTop, 70, strip)).id = "dictation";
    for (Node part : host.flatten()) {
      if (part.press == null) {
        // So that a tap between the keys does not count as a tap outside the keyboard.
        part.press = () -> {};
      }
    }
  }

  private void addKeys() {
    for (int row = 0; row < LETTERS.size(); row++) {
      String letters = LETTERS.get(row);
      for (int i = 0; i < letters.length(); i++) {
        String letter = letters.substring(i, i + 1);
        add("Key", letter, row, (10 - letters.length()) / 2.0 + i, 1).press = types(letter);
      }
    }
    add("Button", "shift", 2, 0, 1.5).id = "shift";
    add("Key", "delete", 2, 8.5, 1.5).press = types("\b");
    add("Key", "numbers", 3, 0, 1.25).id = "more";
    AppSpec.KeyboardHabits habits = app.spec().keyboard();
    if (habits.dismissKey()) {
      add("Button", "Hide keyboard", 3, 1.25, 1.25).press = app::blur;
    }
    add("Key", "space", 3, 2.5, 5).press = types(" ");
    Node enter = add("Button", habits.returnKey(), 3, 7.5, 2.5);
    enter.id = habits.returnKey().equals("return") ? "Return" : habits.returnKey();
    enter.press = () -> app.pressReturn(field);
  }

  private Runnable types(String text) {
    return () -> app.type(field, text);
  }

  /** Adds a key on a grid of four rows and ten columns. */
  private Node add(String type, String label, int row, double column, double columns) {
    double width = keys.rect.width() / 10;
    double height = Math.floor(keys.rect.height() / 4);
    return keys.add(
        type,
        label,
        new Rect(column * width, keys.rect.y() + row * height, columns * width, height));
  }
}
