package dev.truetap.stub.internal.app;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A checked app file: every screen, alert and variable that it mentions exists.
 *
 * @param display the display, held upright
 * @param confirmLinks whether iOS asks before it follows a link into the app
 * @param variables the first value of every variable, fields and switches included
 * @param stored the variables that outlive the app's process
 * @param tabs the items of its tab bar; empty if it has none
 */
public record AppSpec(
    String bundleId,
    String name,
    int scale,
    Rect display,
    KeyboardHabits keyboard,
    boolean confirmLinks,
    Map<String, String> variables,
    Set<String> stored,
    String firstScreen,
    Map<String, Page> screens,
    Map<String, Alert> alerts,
    List<Step> onLaunch,
    Map<String, List<Step>> urls,
    List<Tab> tabs,
    Services services) {

  static final Rect USUAL_DISPLAY = new Rect(0, 0, 390, 844);

  /** An app with one empty screen. */
  public static AppSpec blank(String bundleId, String name) {
    Page page = new Page(name, List.of(), List.of(), false, null, List.of());
    return new AppSpec(
        bundleId,
        name,
        1,
        USUAL_DISPLAY,
        new KeyboardHabits(true, "return", false, false),
        false,
        Map.of(),
        Set.of(),
        "main",
        Map.of("main", page),
        Map.of(),
        List.of(),
        Map.of(),
        List.of(),
        new Services(Set.of(), Map.of(), List.of(), List.of(), List.of()));
  }

  Page screen(String screenName) {
    return Objects.requireNonNull(screens.get(screenName), screenName);
  }

  /** An item of the tab bar, and the screen that it shows. */
  public record Tab(String id, String label, String screen) {}

  /**
   * How the app uses the services of iOS.
   *
   * @param keychain the variables that outlive the app's installation
   * @param onMatch the steps after Face ID or Touch ID has succeeded
   */
  public record Services(
      Set<String> keychain,
      Map<Permission, PermissionUse> permissions,
      List<Step> onMatch,
      List<Step> onMismatch,
      List<Step> onPush) {}

  /** Why the app asks for a permission, and what it does with the answer. */
  public record PermissionUse(String message, List<Step> onAllow, List<Step> onDeny) {}

  /** Which keys the app's keyboard has, and what else makes it go away. */
  public record KeyboardHabits(
      boolean dismissKey, String returnKey, boolean hidesOnSwipe, boolean hidesOnTapOutside) {}

  /**
   * One screen of the app.
   *
   * @param presented whether it lies over the screen before it, which stays in the tree
   * @param windows the whole tree of a still screen; empty for any other
   */
  public record Page(
      String title,
      List<Element> elements,
      List<Step> onShow,
      boolean presented,
      @Nullable Surface surface,
      List<StillElement> windows) {
    boolean isStill() {
      return !windows.isEmpty();
    }
  }

  /** The views that another process shows over an app, and that the runner follows. */
  public enum Surface {
    WEB_AUTH("web-auth", "com.apple.SafariViewService", "Safari"),
    PAYMENT("payment", "com.apple.PassbookUIService", "Wallet");

    final String kind;
    final String bundleId;
    final String host;

    Surface(String kind, String bundleId, String host) {
      this.kind = kind;
      this.bundleId = bundleId;
      this.host = host;
    }
  }

  /** One node of a still screen. {@code visible} is null unless the file states it. */
  public record StillElement(
      String key,
      String type,
      String id,
      String label,
      String value,
      String placeholder,
      Rect rect,
      boolean enabled,
      boolean selected,
      boolean focused,
      @Nullable Boolean visible,
      List<StillElement> children) {}

  /** A modal question. */
  public record Alert(AlertStyle style, String title, String message, List<AlertButton> buttons) {}

  /** Who shows an alert, and how. In an app file each is named in lower case. */
  public enum AlertStyle {
    ALERT,
    SHEET,
    SYSTEM
  }

  /** A button of an alert; {@code cancel} marks the one that dismissing presses. */
  public record AlertButton(String label, boolean cancel, List<Step> onTap) {}

  /**
   * One element of a screen.
   *
   * @param key unique in the app: names its variable, its focus and its scroll position
   */
  public record Element(
      String key,
      String type,
      String id,
      String label,
      String value,
      String placeholder,
      Rect rect,
      Presence presence,
      boolean selected,
      int maxLength,
      boolean keepOffscreen,
      double insetTop,
      double insetBottom,
      Handlers handlers,
      @Nullable Adjustment adjustment,
      List<Element> children,
      List<Rows> rows) {}

  /**
   * What a slider, a picker wheel or a zooming element can be set to.
   *
   * @param values the rows of a picker wheel
   * @param maxZoom 0 if the element does not zoom
   */
  public record Adjustment(
      List<String> values, double minZoom, double maxZoom, List<Step> onChange) {
    boolean zooms() {
      return maxZoom > 0;
    }
  }

  /** When an element shows, is enabled and comes to rest. Times count from when it became due. */
  public record Presence(
      List<Condition> visibleIf,
      long delayMs,
      long hideAfterMs,
      boolean enabled,
      List<Condition> enabledIf,
      long enableAfterMs,
      double slideX,
      double slideY,
      long slideMs) {}

  /** What an element does when it is used. */
  public record Handlers(
      List<Step> onTap, List<Step> onDoubleTap, List<Step> onLongPress, List<Step> onReturn) {
    static Handlers tap(List<Step> onTap) {
      return new Handlers(onTap, List.of(), List.of(), List.of());
    }
  }

  /**
   * A run of like rows in a list: as many as {@code countVariable} says, or else {@code count}.
   *
   * @param key unique in the app
   * @param width of each row if they run across the list, or 0 if they run down it
   * @param children what each row holds, placed from the row's corner
   */
  public record Rows(
      String key,
      RowStyle style,
      int count,
      String countVariable,
      boolean newestFirst,
      double width,
      double height,
      String id,
      String label,
      List<String> labels,
      Handlers handlers,
      List<Element> children) {
    boolean runsAcross() {
      return width > 0;
    }

    /** How far each row starts from the one before. */
    double pitch() {
      return runsAcross() ? width : height;
    }
  }

  /** The shapes of a row. In an app file each is named in lower case. */
  public enum RowStyle {
    PLAIN,
    DISCLOSURE,
    BUTTON,
    SWITCH,
    TOGGLE,
    CUSTOM
  }

  /** A test of one variable: for this value if {@code exact}, else for being set. */
  public record Condition(String variable, boolean negated, boolean exact, String value) {}

  /** One thing that the app does, if all of {@code conditions} hold. */
  public record Step(Verb verb, String target, String value, List<Condition> conditions) {}

  /** The kinds of step. In an app file each is a field, named in lower case. */
  public enum Verb {
    GO,
    ROOT,
    BACK,
    SET,
    ADD,
    EFFECT,
    ALERT,
    BLUR,
    EXIT,
    CRASH,
    LOG,
    COPY,
    ASK,
    AUTHENTICATE
  }
}
