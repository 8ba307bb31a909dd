package dev.truetap.stub.internal.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.stub.internal.app.AppSpec.AlertButton;
import dev.truetap.stub.internal.app.AppSpec.AlertStyle;
import dev.truetap.stub.internal.app.AppSpec.Page;
import dev.truetap.stub.internal.app.AppSpec.Step;
import dev.truetap.stub.internal.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The process of an app: where it is, what it holds, and how it answers a finger or a key. */
public final class RunningApp {
  /** Something that the app did and cannot take back, such as a payment. */
  public record Effect(String name, String text) {}

  record Offset(double x, double y) {}

  /** Screens that lead to each other would otherwise pile up without end. */
  private static final int MAX_DEPTH = 64;

  /** Steps can lead back to themselves, through a permission that is decided already. */
  private static final int MAX_NESTING = 64;

  final Variables variables;
  final Platform platform;
  long shownAt;
  String focus = "";

  private final AppSpec spec;
  private final ServiceRequests services = new ServiceRequests(this);
  private final List<String> stack = new ArrayList<>();
  private final Map<String, Offset> offsets = new LinkedHashMap<>();
  private final List<Effect> effects = new ArrayList<>();
  private String alert = "";

  /** The name of the alert that iOS shows on the app's behalf, while the app is in front. */
  private String prompt = "";

  private int nesting;
  private boolean dataChanged;
  private boolean exited;

  private RunningApp(AppSpec spec, Platform platform) {
    this.spec = spec;
    this.platform = platform;
    this.variables = new Variables(spec.variables(), platform);
  }

  /**
   * Starts the app over the data that it stored earlier.
   *
   * @param given the variables that stand for its arguments and its environment
   */
  public static RunningApp launch(
      AppSpec spec, Platform platform, JsonNode storedData, Map<String, String> given) {
    RunningApp app = new RunningApp(spec, platform);
    given.forEach(app.variables::set);
    for (String name : spec.services().keychain()) {
      platform.keychainItem(name).ifPresent(item -> app.variables.set(name, item));
    }
    for (String name : spec.stored()) {
      app.variables.set(name, storedData.path(name).asText(app.variables.get(name)));
    }
    app.push(spec.firstScreen());
    app.perform(spec.onLaunch(), Map.of());
    return app;
  }

  /** Takes the app up where {@link #toJson} left it. */
  public static RunningApp resume(AppSpec spec, Platform platform, JsonNode state) {
    RunningApp app = new RunningApp(spec, platform);
    for (JsonNode screen : state.path("screens")) {
      if (spec.screens().containsKey(screen.asText())) {
        app.stack.add(screen.asText());
      }
    }
    if (app.stack.isEmpty()) {
      app.stack.add(spec.firstScreen());
    }
    app.shownAt = state.path("shownAt").asLong();
    app.focus = state.path("focus").asText();
    app.alert = state.path("alert").asText();
    app.prompt = state.path("prompt").asText();
    app.services.restore(state);
    app.variables.restore(state.path("variables"));
    for (Map.Entry<String, JsonNode> list : state.path("offsets").properties()) {
      JsonNode pair = list.getValue();
      app.offsets.put(list.getKey(), new Offset(pair.path(0).asDouble(), pair.path(1).asDouble()));
    }
    return app;
  }

  public ObjectNode toJson() {
    ObjectNode state =
        Json.object()
            .put("shownAt", shownAt)
            .put("focus", focus)
            .put("alert", alert)
            .put("prompt", prompt);
    services.saveIn(state);
    ArrayNode screens = state.putArray("screens");
    for (String screen : stack) {
      screens.add(screen);
    }
    state.set("variables", variables.toJson());
    ObjectNode lists = state.putObject("offsets");
    for (Map.Entry<String, Offset> list : offsets.entrySet()) {
      lists.putArray(list.getKey()).add(list.getValue().x()).add(list.getValue().y());
    }
    return state;
  }

  public AppSpec spec() {
    return spec;
  }

  public ServiceRequests services() {
    return services;
  }

  public Screen screen(Rect display) {
    return screen(display, pages());
  }

  /** What the app itself shows, beneath any system surface. */
  public Screen ownScreen(Rect display) {
    List<Page> pages = pages();
    while (pages.size() > 1 && pages.get(pages.size() - 1).surface() != null) {
      pages = pages.subList(0, pages.size() - 1);
    }
    return screen(display, pages);
  }

  private Screen screen(Rect display, List<Page> pages) {
    Screen screen = new Layout(this, display).screen(pages);
    Dialog asked = dialog(prompt, () -> prompt = "");
    if (asked != null) {
      screen.cover(asked);
    }
    services.prompt().ifPresent(screen::cover);
    return screen;
  }

  @Nullable Dialog alert() {
    return dialog(alert, () -> alert = "");
  }

  private @Nullable Dialog dialog(String name, Runnable close) {
    AppSpec.Alert shown = spec.alerts().get(name);
    if (shown == null) {
      return null;
    }
    List<AlertButton> buttons = shown.buttons();
    return new Dialog(
        variables.fill(shown.title(), Map.of()),
        variables.fill(shown.message(), Map.of()),
        buttons.stream().map(AlertButton::label).toList(),
        shown.style() == AlertStyle.SHEET,
        IntStream.range(0, buttons.size())
            .filter(i -> buttons.get(i).cancel())
            .findFirst()
            .orElse(-1),
        pressed -> {
          close.run();
          perform(buttons.get(pressed).onTap(), Map.of());
        });
  }

  public boolean hasExited() {
    return exited;
  }

  /** The effects since the last call. */
  public List<Effect> takeEffects() {
    List<Effect> taken = List.copyOf(effects);
    effects.clear();
    return taken;
  }

  /** The data to store, or null if none has changed since the last call. */
  public @Nullable ObjectNode takeChangedData() {
    if (!dataChanged) {
      return null;
    }
    dataChanged = false;
    ObjectNode data = Json.object();
    for (String name : spec.stored()) {
      data.put(name, variables.get(name));
    }
    return data;
  }

  /** Taps any node of the device's screen, be it the app's, a key or a prompt's button. */
  public void tap(Node node) {
    if (!node.enabled) {
      return;
    }
    if (node.press != null) {
      node.press.run();
    } else if (spec.keyboard().hidesOnTapOutside()
        && !node.reacts()
        && !node.type.equals("Button")) {
      blur();
    }
    perform(node.handlers.onTap(), node.locals);
  }

  /** The same for a finger at this height, which chooses a row of a picker wheel. */
  public void tap(Node node, double y) {
    if (node.adjustable != null) {
      node.adjustable.tap(y);
    }
    tap(node);
  }

  /** Returns false, having done nothing, if the node would take this as two plain taps. */
  public boolean doubleTap(Node node) {
    return handle(node, node.handlers.onDoubleTap());
  }

  /** A control with no use for a long press fires when the finger lifts, as in UIKit. */
  public void longPress(Node node) {
    if (!handle(node, node.handlers.onLongPress())) {
      tap(node);
    }
  }

  private boolean handle(Node node, List<Step> steps) {
    if (node.enabled) {
      perform(steps, node.locals);
    }
    return !steps.isEmpty();
  }

  /** Moves the slider, wheel or list under this point along with the finger, and returns it. */
  public @Nullable Node drag(Screen screen, double x, double y, double dx, double dy) {
    if (spec.keyboard().hidesOnSwipe() && screen.isContentAt(y)) {
      blur();
    }
    Node touched = screen.hit(x, y);
    if (touched != null && touched.adjustable != null && touched.adjustable.drag(x, dx, dy)) {
      return touched;
    }
    Node list = screen.scrollerAt(x, y, Math.abs(dy) >= Math.abs(dx));
    if (list != null) {
      Offset from = offset(list);
      offsets.put(list.key, within(list, from.x() - dx, from.y() - dy));
    }
    return list;
  }

  /** Makes this switch show the variable, and turn it when tapped. */
  void bindSwitch(Node toggle, String variable) {
    toggle.value = variables.isSet(variable) ? "1" : "0";
    toggle.press = () -> set(variable, variables.isSet(variable) ? "0" : "1");
  }

  public void focus(Node field) {
    focus = field.key;
  }

  public void blur() {
    focus = "";
  }

  public void clear(Node field) {
    set(field.key, "");
  }

  /** What the field holds; for a secure field, one bullet a character. */
  public String read(Node field) {
    return variables.get(field.key);
  }

  /** Types at the end of the field. Returns false if the field was too short to take it all. */
  public boolean type(Node field, String text) {
    StringBuilder held = new StringBuilder(read(field));
    boolean fitted = true;
    for (int key : text.codePoints().toArray()) {
      if (key == '\n' && !field.handlers.onReturn().isEmpty()) {
        set(field.key, held.toString());
        pressReturn(field);
        held = new StringBuilder(read(field));
      } else if (key == '\b') {
        held.setLength(held.isEmpty() ? 0 : held.offsetByCodePoints(held.length(), -1));
      } else if (held.length() >= field.maxLength) {
        fitted = false;
      } else {
        // The state is kept on disk, where a password must not be.
        held.appendCodePoint(field.isSecure() ? '•' : key);
      }
    }
    set(field.key, held.toString());
    return fitted;
  }

  /** Runs the field's own steps for the return key, or else ends editing. */
  public void pressReturn(Node field) {
    if (!handle(field, field.handlers.onReturn())) {
      blur();
    }
  }

  /** Whether the screen has a back button, and gives way to a swipe from its edge. */
  public boolean canGoBack() {
    return hasBackButton(pages());
  }

  static boolean hasBackButton(List<Page> pages) {
    Page top = pages.get(pages.size() - 1);
    return pages.size() > 1 && !top.presented() && top.surface() == null;
  }

  public void goBack() {
    if (stack.size() > 1) {
      stack.remove(stack.size() - 1);
      show();
    }
  }

  boolean isOn(AppSpec.Tab tab) {
    return stack.get(0).equals(tab.screen());
  }

  void showOnly(String screen) {
    stack.clear();
    push(screen);
  }

  /** Follows a link that the app knows whole, without its query, or by its scheme alone. */
  public void open(String url) {
    String bare = url.split("[?#]", 2)[0];
    String scheme = url.substring(0, url.indexOf(':') + 1);
    String host = bare.substring(Math.min(bare.length(), scheme.length())).replaceFirst("^//", "");
    Stream.of(url, bare, scheme.toLowerCase(Locale.ROOT))
        .filter(spec.urls()::containsKey)
        .findFirst()
        .map(spec.urls()::get)
        .ifPresent(steps -> perform(steps, Map.of("url", url, "host", host.split("/", 2)[0])));
  }

  static String masked(String text) {
    return "•".repeat(text.codePointCount(0, text.length()));
  }

  private List<Page> pages() {
    return stack.stream().map(spec::screen).toList();
  }

  Offset offset(Node list) {
    Offset offset = offsets.getOrDefault(list.key, new Offset(0, 0));
    return within(list, offset.x(), offset.y());
  }

  private static Offset within(Node list, double x, double y) {
    return new Offset(
        Math.max(0, Math.min(list.scrollRangeX, x)), Math.max(0, Math.min(list.scrollRangeY, y)));
  }

  void perform(List<Step> steps, Map<String, String> locals) {
    if (nesting++ == MAX_NESTING) {
      crash("Stack overflow: the app's steps lead back to themselves");
    }
    for (Step step : steps) {
      if (!exited && variables.allHold(step.conditions())) {
        perform(step, variables.fill(step.value(), locals));
      }
    }
    nesting--;
  }

  private void perform(Step step, String value) {
    String target = step.target();
    switch (step.verb()) {
      case GO -> push(target);
      case ROOT -> showOnly(target);
      case BACK -> goBack();
      case SET -> set(target, value);
      case ADD -> add(target, Variables.asNumber(value));
      case EFFECT -> effects.add(new Effect(target, value));
      case ALERT -> raise(target);
      case BLUR -> blur();
      case EXIT -> exited = true;
      case CRASH -> crash(value);
      case LOG -> platform.log(value);
      case COPY -> platform.copy(value);
      case ASK -> Permission.named(target).ifPresent(services::ask);
      case AUTHENTICATE -> services.authenticate();
    }
  }

  private void add(String name, @Nullable BigDecimal amount) {
    if (amount != null) {
      set(name, variables.number(name).add(amount).toPlainString());
    }
  }

  private void crash(String reason) {
    exited = true;
    platform.reportCrash(reason);
  }

  private void raise(String name) {
    AppSpec.Alert raised = spec.alerts().get(name);
    if (raised != null && raised.style() == AlertStyle.SYSTEM) {
      prompt = name;
    } else {
      alert = name;
    }
  }

  void set(String name, String value) {
    variables.set(name, value);
    if (spec.services().keychain().contains(name)) {
      platform.storeInKeychain(name, value);
    }
    dataChanged |= spec.stored().contains(name);
  }

  private void push(String screen) {
    stack.add(screen);
    if (stack.size() > MAX_DEPTH) {
      stack.remove(1);
    }
    show();
  }

  private void show() {
    shownAt = System.currentTimeMillis();
    blur();
    perform(spec.screen(stack.get(stack.size() - 1)).onShow(), Map.of());
  }
}
