package dev.truetap.stub.internal.app;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** XCTest's element types, and what the runner calls them. */
public final class ElementTypes {
  /** In the order of {@code XCUIElement.ElementType}, so that a type's index is its number. */
  private static final List<String> ALL =
      words(
          """
          Any Other Application Group Window Sheet Drawer Alert Dialog Button RadioButton
          RadioGroup CheckBox DisclosureTriangle PopUpButton ComboBox MenuButton ToolbarButton
          Popover Keyboard Key NavigationBar TabBar TabGroup Toolbar StatusBar Table TableRow
          TableColumn Outline OutlineRow Browser CollectionView Slider PageIndicator
          ProgressIndicator ActivityIndicator SegmentedControl Picker PickerWheel Switch Toggle Link
          Image Icon SearchField ScrollView ScrollBar StaticText TextField SecureTextField
          DatePicker TextView Menu MenuItem MenuBar MenuBarItem Map WebView IncrementArrow
          DecrementArrow Timeline RatingIndicator ValueIndicator SplitGroup Splitter
          RelevanceIndicator ColorWell HelpTag Matte DockItem Ruler RulerMarker Grid LevelIndicator
          Cell LayoutArea LayoutItem Handle Stepper Tab TouchBar StatusItem""");

  /** The types that a regular snapshot keeps even when they have no text. */
  private static final Set<String> CONTROLS =
      Set.copyOf(
          words(
              """
              Button Cell CheckBox CollectionView Keyboard Link MenuItem Picker ScrollView
              SearchField SecureTextField SegmentedControl Slider Stepper Switch TabBar Table
              TextField TextView WebView"""));

  /** With the controls, the types that the runner has a name for. */
  private static final Set<String> ALSO_NAMED =
      Set.copyOf(
          words(
              """
              ActivityIndicator Application Image Key NavigationBar Other ProgressIndicator
              RadioButton StaticText Toggle Toolbar Window"""));

  /** The types that the runner asks for one by one, when the tree has told it nothing. */
  private static final Set<String> SWEPT =
      Set.copyOf(
          words(
              """
              Button Cell CollectionView Image Link MenuItem Picker ScrollView SearchField
              SecureTextField SegmentedControl Slider StaticText Stepper Switch TabBar Table
              TextField TextView"""));

  private static final Pattern NUMBERED = Pattern.compile("Element\\((\\d{1,4})\\)");

  private ElementTypes() {}

  private static List<String> words(String text) {
    return List.of(text.split("\\s", -1));
  }

  /** Whether this is the name of a type, or a number in the runner's form {@code Element(7)}. */
  public static boolean isKnown(String type) {
    return ALL.contains(type) || NUMBERED.matcher(type).matches();
  }

  /** {@code Alert} for {@code Element(7)}. A name, or a number that has none, stays as it is. */
  static String named(String type) {
    Matcher numbered = NUMBERED.matcher(type);
    int number = numbered.matches() ? Integer.parseInt(numbered.group(1)) : ALL.size();
    return number < ALL.size() ? ALL.get(number) : type;
  }

  /** The type as a snapshot gives it: {@code Element(7)} for {@code Alert}. */
  public static String wireName(String type) {
    if (CONTROLS.contains(type) || ALSO_NAMED.contains(type) || !ALL.contains(type)) {
      return type;
    }
    return "Element(" + ALL.indexOf(type) + ")";
  }

  static boolean isControl(String type) {
    return CONTROLS.contains(type);
  }

  static boolean isSwept(String type) {
    return SWEPT.contains(type);
  }

  static boolean isField(String type) {
    return type.endsWith("TextField") || type.equals("SearchField") || type.equals("TextView");
  }

  static boolean scrolls(String type) {
    return type.equals("Table") || type.equals("CollectionView") || type.equals("ScrollView");
  }

  static boolean isBar(String type) {
    return type.equals("NavigationBar") || type.equals("TabBar") || type.equals("Toolbar");
  }

  static boolean isModal(String type) {
    return type.equals("Alert") || type.equals("Sheet");
  }
}
