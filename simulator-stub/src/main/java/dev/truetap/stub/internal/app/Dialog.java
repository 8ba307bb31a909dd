package dev.truetap.stub.internal.app;

import java.util.List;
import java.util.function.IntConsumer;

/**
 * An alert, an action sheet or a system prompt, ready to be laid out.
 *
 * @param sheet whether it is an action sheet
 * @param cancel the index of the button that a tap beside a sheet presses, or -1
 * @param onAnswer takes the index of the button that was pressed
 */
public record Dialog(
    String title,
    String message,
    List<String> buttons,
    boolean sheet,
    int cancel,
    IntConsumer onAnswer) {
  private static final double SHEET_ROW = 57;
  private static final double HOME_INDICATOR = 34;

  /** Adds it in a window of its own, over a backdrop. */
  void addTo(Node application) {
    Rect display = application.rect;
    Node backdrop = application.addWindow().addBackdrop();
    backdrop.press =
        () -> {
          if (sheet && cancel >= 0) {
            onAnswer.accept(cancel);
          }
        };
    double buttonsHeight = sheet ? SHEET_ROW * buttons.size() : 44;
    double height = 96 + buttonsHeight;
    Rect frame =
        sheet
            ? new Rect(8, display.bottom() - HOME_INDICATOR - height, display.width() - 16, height)
            : new Rect(display.midX() - 135, display.midY() - 70, 270, height);
    Node content = backdrop.add(sheet ? "Sheet" : "Alert", title, frame).addWrapper(frame);
    Node texts = content.add("ScrollView", new Rect(frame.x(), frame.y(), frame.width(), 96));
    double textWidth = frame.width() - 32;
    texts.add("StaticText", title, new Rect(frame.x() + 16, frame.y() + 18, textWidth, 22));
    if (!message.isEmpty()) {
      texts.add("StaticText", message, new Rect(frame.x() + 16, frame.y() + 48, textWidth, 36));
    }
    addButtons(
        content.add(
            "ScrollView", new Rect(frame.x(), frame.y() + 96, frame.width(), buttonsHeight)));
  }

  private void addButtons(Node parent) {
    Rect all = parent.rect;
    for (int i = 0; i < buttons.size(); i++) {
      double width = all.width() / buttons.size();
      Rect frame =
          sheet
              ? new Rect(all.x(), all.y() + i * SHEET_ROW, all.width(), SHEET_ROW)
              : new Rect(all.x() + i * width, all.y(), width, all.height());
      int index = i;
      parent.add("Button", buttons.get(i), frame).press = () -> onAnswer.accept(index);
    }
  }
}
