package dev.truetap.internal.element;

import dev.truetap.Node;
import java.util.Set;

/** What an element's type says about it. */
public final class ElementTypes {
  private static final Set<String> FIELDS =
      Set.of("TextField", "SecureTextField", "SearchField", "TextView");
  private static final Set<String> SWITCHES = Set.of("Switch", "Toggle", "CheckBox");
  private static final Set<String> SCROLLERS =
      Set.of("Table", "CollectionView", "ScrollView", "WebView");
  private static final Set<String> MODALS = Set.of("Alert", "Sheet", "Dialog");
  private static final Set<String> OTHER_CONTROLS =
      Set.of(
          "Button",
          "Cell",
          "Link",
          "Key",
          "MenuItem",
          "Tab",
          "RadioButton",
          "Slider",
          "Stepper",
          "PickerWheel",
          "PageIndicator");

  private ElementTypes() {}

  public static boolean isField(Node node) {
    return FIELDS.contains(node.type());
  }

  static boolean isSecure(Node node) {
    return node.type().equals("SecureTextField");
  }

  static boolean isSwitch(Node node) {
    return SWITCHES.contains(node.type());
  }

  public static boolean isChecked(Node node) {
    return isSwitch(node) && "1".equals(node.value());
  }

  static boolean scrolls(Node node) {
    return SCROLLERS.contains(node.type());
  }

  /** Whether it takes a touch for itself. */
  public static boolean isControl(Node node) {
    return OTHER_CONTROLS.contains(node.type()) || isField(node) || isSwitch(node);
  }

  static boolean isText(Node node) {
    return node.type().equals("StaticText");
  }

  /** Whether it takes every touch while it shows. Safari's dialogs are known by their id. */
  static boolean isModal(Node node) {
    return MODALS.contains(node.type()) || "SFDialogView".equals(node.identifier());
  }

  /** Whether content scrolls under it, whatever its size. */
  static boolean isBar(Node node) {
    return node.type().equals("NavigationBar") || node.type().equals("TabBar");
  }

  /** Whether it is a bar that can also be an empty frame, as large as the screen. */
  static boolean isOtherBar(Node node) {
    return node.type().equals("Toolbar") || node.type().equals("StatusBar");
  }

  /** Whether it holds the suggestions and shortcuts above the keys. */
  static boolean isKeyboardBar(Node node) {
    return "SystemInputAssistantView".equals(node.identifier());
  }

  public static boolean isKeyboard(Node node) {
    return node.type().equals("Keyboard") || node.type().equals("Key");
  }

  /** Whether it only holds other elements. */
  static boolean isWrapper(Node node) {
    return node.type().equals("Other")
        || node.type().equals("Window")
        || node.type().equals("Application");
  }

  /** The value. iOS reports an empty field's placeholder as its value. */
  public static String value(Node node) {
    String value = Texts.orEmpty(node.value());
    return value.equals(node.placeholder()) && isField(node) ? "" : value;
  }

  /** What a person reads on it: a field's value, or else its label. */
  public static String text(Node node) {
    String label = node.label() != null ? node.label() : node.inheritedLabel();
    return isField(node) || label == null ? value(node) : label;
  }
}
