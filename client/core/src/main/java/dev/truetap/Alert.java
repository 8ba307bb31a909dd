package dev.truetap;

import java.util.List;

/**
 * An alert or a system prompt on the screen.
 *
 * @param message all its text: the title, and below it any further lines
 * @param buttons the labels of its buttons
 * @param title its first line
 * @since 0.1.0
 */
public record Alert(String message, List<String> buttons, String title) {
  public Alert {
    buttons = List.copyOf(buttons);
  }

  /** An alert that has only a title. */
  public Alert(String message, List<String> buttons) {
    this(message, buttons, message);
  }
}
