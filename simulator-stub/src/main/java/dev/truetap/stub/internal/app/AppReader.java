package dev.truetap.stub.internal.app;

import dev.truetap.stub.internal.app.AppSpec.Adjustment;
import dev.truetap.stub.internal.app.AppSpec.Alert;
import dev.truetap.stub.internal.app.AppSpec.AlertButton;
import dev.truetap.stub.internal.app.AppSpec.AlertStyle;
import dev.truetap.stub.internal.app.AppSpec.Element;
import dev.truetap.stub.internal.app.AppSpec.KeyboardHabits;
import dev.truetap.stub.internal.app.AppSpec.Page;
import dev.truetap.stub.internal.app.AppSpec.Presence;
import dev.truetap.stub.internal.app.AppSpec.RowStyle;
import dev.truetap.stub.internal.app.AppSpec.Rows;
import dev.truetap.stub.internal.app.AppSpec.Services;
import dev.truetap.stub.internal.app.AppSpec.Step;
import dev.truetap.stub.internal.app.AppSpec.Surface;
import dev.truetap.stub.internal.app.AppSpec.Tab;
import dev.truetap.stub.internal.app.AppSpec.Verb;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an app file, and refuses one that could misbehave later, naming the place. */
public final class AppReader {
  static final int MAX_ROWS = 100_000;
  private static final int VERSION = 2;
  private static final int MAX_POINTS = 10_000;

  private final Fields app;
  private final Map<String, String> variables = new LinkedHashMap<>();
  private final Set<String> keys = new HashSet<>();
  private final StepReader steps;

  private AppReader(Fields app) {
    this.app = app;
    this.steps = new StepReader(app);
  }

  /** Throws {@link BadInputException}, naming {@code source}, unless this is a sound app. */
  public static AppSpec read(byte[] json, Object source) {
    try {
      return new AppReader(Fields.parse(json)).app();
    } catch (BadInputException e) {
      throw e.in(source);
    }
  }

  /** Whether this is a bundle id, and so also safe as the name of a folder. */
  public static boolean isBundleId(String id) {
    for (int i = 0; i < id.length(); i++) {
      char c = id.charAt(i);
      boolean plain = c < 128 && Character.isLetterOrDigit(c);
      if (!plain && (i == 0 || ".-_".indexOf(c) < 0)) {
        return false;
      }
    }
    return !id.isEmpty() && id.length() <= 155;
  }

  private AppSpec app() {
    app.requireVersion(VERSION);
    app.only(
        "version",
        "bundleId",
        "name",
        "scale",
        "display",
        "keyboardDismissKey",
        "keyboardReturnKey",
        "keyboardHidesOn",
        "confirmLinks",
        "data",
        "memory",
        "start",
        "screens",
        "alerts",
        "onLaunch",
        "urls",
        "tabs",
        "keychain",
        "permissions",
        "biometrics",
        "onPush");
    String bundleId = app.text("bundleId");
    if (!isBundleId(bundleId)) {
      throw app.bad("bundleId", "must be letters, digits, dots and hyphens, like com.example.app");
    }
    declare(app.object("data"));
    Set<String> stored = new LinkedHashSet<>(variables.keySet());
    declare(app.object("memory"));
    declare(app.object("keychain"));
    List<String> screenNames = app.object("screens").names();
    if (screenNames.isEmpty()) {
      throw app.bad("screens", "needs at least one screen");
    }
    // Not simply the first: many tools reorder the keys of a JSON object.
    if (screenNames.size() > 1 && !app.has("start")) {
      throw app.bad(
          "start",
          "is required with several screens; give one of " + String.join(", ", screenNames));
    }
    Map<String, Page> screens = new HashMap<>();
    for (String name : screenNames) {
      screens.put(name, page(app.object("screens").object(name)));
    }
    Map<String, Alert> alerts = alerts();
    Map<String, List<Step>> urls = urls();
    List<Step> onLaunch = steps.read(app, "onLaunch");
    Services services = steps.services();
    steps.checkMentions(variables.keySet());
    return new AppSpec(
        bundleId,
        app.text("name", bundleId),
        (int) app.whole("scale", 1, 1, 3),
        display(),
        keyboard(),
        app.flag("confirmLinks", false),
        variables,
        stored,
        app.oneOf("start", screenNames.get(0), screenNames),
        screens,
        alerts,
        onLaunch,
        urls,
        tabs(screenNames),
        services);
  }

  private List<Tab> tabs(List<String> screenNames) {
    List<Tab> tabs = new ArrayList<>();
    for (Fields tab : app.objects("tabs")) {
      tab.only("id", "label", "screen").require("screen");
      tabs.add(
          new Tab(tab.text("id", ""), tab.text("label"), tab.oneOf("screen", "", screenNames)));
    }
    return tabs;
  }

  private Map<String, Alert> alerts() {
    Map<String, Alert> alerts = new HashMap<>();
    for (String name : app.object("alerts").names()) {
      alerts.put(name, alert(app.object("alerts").object(name)));
    }
    return alerts;
  }

  private Map<String, List<Step>> urls() {
    Map<String, List<Step>> urls = new HashMap<>();
    for (String url : app.object("urls").names()) {
      if (url.indexOf(':') < 1) {
        throw app.object("urls").bad(url, "must be a URL with a scheme, like shop://cart");
      }
      urls.put(url, steps.read(app.object("urls"), url));
    }
    return urls;
  }

  private Rect display() {
    if (!app.has("display")) {
      return AppSpec.USUAL_DISPLAY;
    }
    double[] size = app.numbers("display", 2);
    if (Math.min(size[0], size[1]) < 100 || Math.max(size[0], size[1]) > 2000) {
      throw app.bad("display", "is [width, height] in points, each from 100 to 2000");
    }
    return new Rect(0, 0, size[0], size[1]);
  }

  private KeyboardHabits keyboard() {
    List<String> hidesOn = app.texts("keyboardHidesOn");
    if (!Set.of("swipe", "tapOutside").containsAll(hidesOn)) {
      throw app.bad("keyboardHidesOn", "may hold only swipe and tapOutside");
    }
    return new KeyboardHabits(
        app.flag("keyboardDismissKey", app.number("version", VERSION) == 1),
        app.text("keyboardReturnKey", "return"),
        hidesOn.contains("swipe"),
        hidesOn.contains("tapOutside"));
  }

  /** The constant that this field names, or else the first. */
  private static <T extends Enum<T>> T choice(
      Fields owner, String name, T[] constants, Function<T, String> word) {
    List<String> words = Stream.of(constants).map(word).toList();
    return constants[words.indexOf(owner.oneOf(name, words.get(0), words))];
  }

  static String type(Fields element) {
    String type = element.text("type");
    if (!ElementTypes.isKnown(type)) {
      throw element.bad(
          "type",
          "\""
              + type
              + "\" is not one of Button, StaticText, TextField, Switch, Cell, Table or XCTest's other types");
    }
    return ElementTypes.named(type);
  }

  static Rect rect(Fields element) {
    double[] rect = element.numbers("rect", 4);
    if (rect[2] < 0 || rect[3] < 0) {
      throw element.bad("rect", "is [x, y, width, height]; the size cannot be negative");
    }
    return new Rect(rect[0], rect[1], rect[2], rect[3]);
  }

  private void declare(Fields values) {
    for (String name : values.names()) {
      if (variables.put(name, values.scalar(name, "")) != null) {
        throw values.bad(name, "is declared in more than one of data, memory and keychain");
      }
    }
  }

  private Page page(Fields screen) {
    if (screen.has("windows")) {
      return new Page("", List.of(), List.of(), false, null, StillReader.windows(screen));
    }
    screen.only("title", "elements", "onShow", "presented", "surface", "windows");
    List<Step> onShow = steps.read(screen, "onShow");
    for (Step step : onShow) {
      if (step.verb() == Verb.GO || step.verb() == Verb.ROOT || step.verb() == Verb.BACK) {
        throw screen.bad("onShow", "may not change the screen, which could go on for ever");
      }
    }
    return new Page(
        screen.text("title", ""),
        elements(screen, "elements"),
        onShow,
        screen.flag("presented", false),
        screen.has("surface")
            ? choice(screen, "surface", Surface.values(), surface -> surface.kind)
            : null,
        List.of());
  }

  private Alert alert(Fields alert) {
    alert.only("style", "title", "message", "buttons");
    List<AlertButton> buttons = new ArrayList<>();
    for (Fields button : alert.objects("buttons")) {
      button.only("label", "cancel", "onTap");
      buttons.add(
          new AlertButton(
              button.text("label"), button.flag("cancel", false), steps.read(button, "onTap")));
    }
    return new Alert(
        choice(alert, "style", AlertStyle.values(), StepReader::word),
        alert.text("title"),
        alert.text("message", ""),
        buttons);
  }

  private List<Element> elements(Fields parent, String name) {
    List<Element> elements = new ArrayList<>();
    for (Fields element : parent.objects(name)) {
      elements.add(element(element));
    }
    return elements;
  }

  private Element element(Fields element) {
    element.only(
        "type",
        "id",
        "label",
        "value",
        "placeholder",
        "rect",
        "enabled",
        "selected",
        "visibleIf",
        "enabledIf",
        "delayMs",
        "hideAfterMs",
        "enableAfterMs",
        "slideBy",
        "slideMs",
        "maxLength",
        "keepOffscreen",
        "inset",
        "onTap",
        "onDoubleTap",
        "onLongPress",
        "onReturn",
        "onChange",
        "values",
        "zoom",
        "children",
        "rows");
    String type = type(element);
    String id = element.text("id", "");
    String key = !id.isEmpty() && keys.add(id) ? id : element.path();
    String value = element.scalar("value", "");
    if (ElementTypes.isField(type) || type.equals("Switch")) {
      variables.putIfAbsent(key, value);
    }
    Rect rect = rect(element);
    for (String field : List.of("rows", "inset")) {
      if (!element.raw(field).isEmpty() && !ElementTypes.scrolls(type)) {
        throw element.bad(field, "needs the type Table, CollectionView or ScrollView");
      }
    }
    double[] inset = element.has("inset") ? element.numbers("inset", 2) : new double[2];
    if (Math.min(inset[0], inset[1]) < 0 || Math.max(inset[0], inset[1]) > MAX_POINTS) {
      throw element.bad("inset", "is [top, bottom] in points, each from 0 to " + MAX_POINTS);
    }
    return new Element(
        key,
        type,
        id,
        element.text("label", ""),
        value,
        element.text("placeholder", ""),
        rect,
        presence(element),
        element.flag("selected", false),
        (int) element.whole("maxLength", Integer.MAX_VALUE, 0, Integer.MAX_VALUE),
        element.flag("keepOffscreen", false),
        inset[0],
        inset[1],
        steps.handlers(element),
        adjustment(element, type, key),
        elements(element, "children"),
        runs(element, rect));
  }

  /** Also declares the variable of a slider, a wheel or a zooming element. */
  private @Nullable Adjustment adjustment(Fields element, String type, String key) {
    List<String> values = element.texts("values");
    double[] zoom = element.has("zoom") ? element.numbers("zoom", 2) : new double[2];
    if (!values.isEmpty() && !type.equals("PickerWheel")) {
      throw element.bad("values", "needs the type PickerWheel");
    }
    if (element.has("zoom")) {
      if (zoom[0] <= 0 || zoom[0] > 1 || zoom[1] < 1 || zoom[1] > 100) {
        throw element.bad("zoom", "is [least, most]: above 0 and up to 1, and from 1 to 100");
      }
      variables.putIfAbsent(key, "1");
    } else if (!values.isEmpty()) {
      variables.putIfAbsent(key, element.oneOf("value", values.get(0), values));
    } else if (type.equals("Slider") && element.scalar("value", "0").matches("(100|\\d\\d?)%?")) {
      variables.putIfAbsent(key, element.scalar("value", "0").replace("%", ""));
    } else if (element.has("onChange")) {
      throw element.bad(
          "onChange",
          "needs a Slider with a value from 0 to 100, a PickerWheel with values, or zoom");
    } else {
      return null;
    }
    return new Adjustment(values, zoom[0], zoom[1], steps.read(element, "onChange"));
  }

  private Presence presence(Fields element) {
    double[] slide = element.has("slideBy") ? element.numbers("slideBy", 2) : new double[2];
    return new Presence(
        steps.conditions(element, "visibleIf"),
        element.millis("delayMs", 0),
        element.millis("hideAfterMs", Long.MAX_VALUE),
        element.flag("enabled", true),
        steps.conditions(element, "enabledIf"),
        element.millis("enableAfterMs", 0),
        slide[0],
        slide[1],
        element.millis("slideMs", 300));
  }

  private List<Rows> runs(Fields list, Rect frame) {
    List<Rows> runs = new ArrayList<>();
    for (Fields run : list.objects("rows")) {
      Rows rows = rows(run, frame);
      if (!runs.isEmpty() && runs.get(0).runsAcross() != rows.runsAcross()) {
        throw run.bad("width", "must be given for all of a list's rows, or for none");
      }
      runs.add(rows);
    }
    return runs;
  }

  private Rows rows(Fields run, Rect list) {
    run.only(
        "style",
        "width",
        "count",
        "newestFirst",
        "height",
        "id",
        "label",
        "labels",
        "children",
        "onTap",
        "onDoubleTap",
        "onLongPress");
    List<String> labels = run.texts("labels");
    if (!run.has("count") && !run.has("labels")) {
      throw run.bad("count", "is required, unless labels are given");
    }
    boolean counted = run.raw("count").isTextual();
    RowStyle style = choice(run, "style", RowStyle.values(), StepReader::word);
    String id = run.text("id", "");
    if ((style == RowStyle.SWITCH || style == RowStyle.TOGGLE) && !id.isEmpty()) {
      variables.putIfAbsent(id, "0");
    }
    long usualHeight = run.has("width") ? (long) list.height() : 44;
    return new Rows(
        run.path(),
        style,
        counted ? 0 : (int) run.whole("count", labels.size(), 0, MAX_ROWS),
        counted ? steps.variable(run, "count", run.text("count")) : "",
        run.flag("newestFirst", false),
        (double) run.whole("width", 0, 1, MAX_POINTS),
        (double) run.whole("height", usualHeight, 1, MAX_POINTS),
        id,
        run.text("label", ""),
        labels,
        steps.handlers(run),
        rowChildren(run));
  }

  /** All rows share these elements, so none of them may hold a value of its own. */
  private List<Element> rowChildren(Fields run) {
    for (Fields child : run.objects("children")) {
      child.only("type", "id", "label", "value", "rect", "enabled", "onTap");
      child.oneOf("type", "", List.of("Button", "StaticText", "Image", "Link", "Other"));
    }
    return elements(run, "children");
  }
}
