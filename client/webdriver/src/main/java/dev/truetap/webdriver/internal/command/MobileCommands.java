package dev.truetap.webdriver.internal.command;

import dev.truetap.AppState;
import dev.truetap.Control;
import dev.truetap.Touch;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.Gesture;
import dev.truetap.internal.operation.InOrder;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.webdriver.internal.http.DriverRequest;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.session.AppFolders;
import dev.truetap.webdriver.internal.session.AppSetup;
import dev.truetap.webdriver.internal.source.PageSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Appium's {@code mobile:} commands, and the older routes that clients still send for some. */
public final class MobileCommands {
  interface Query {
    @Nullable Object answer(DriverCommand command, JsonFields arguments);
  }

  interface Change {
    void apply(DriverCommand command, JsonFields arguments);
  }

  private record Entry(boolean mutating, Query query) {}

  /** Below {@code /appium/}, each with the command that takes the same arguments. */
  private static final Map<String, String> OLD_ROUTES =
      Map.of(
          "device/activate_app", "activateApp",
          "device/terminate_app", "terminateApp",
          "device/app_state", "queryAppState",
          "device/app_installed", "isAppInstalled",
          "device/install_app", "installApp",
          "device/remove_app", "removeApp",
          "device/hide_keyboard", "hideKeyboard",
          "device/set_clipboard", "setClipboard",
          "device/get_clipboard", "getClipboard",
          "app/background", "backgroundApp");

  private enum AlertAction {
    ACCEPT,
    DISMISS,
    GETBUTTONS
  }

  private final Map<String, Entry> commands = new TreeMap<>();

  public MobileCommands(AppFolders folders) {
    change("tap", (command, it) -> MobileGestures.touch(command, it, Gesture.tap()));
    change(
        "doubleTap",
        (command, it) ->
            MobileGestures.touch(
                command, it, MobileGestures.taps(Touch.Kind.DOUBLE_TAP, Duration.ZERO)));
    change(
        "touchAndHold",
        (command, it) ->
            MobileGestures.touch(
                command, it, MobileGestures.taps(Touch.Kind.LONG_PRESS, it.seconds("duration"))));
    change("swipe", MobileGestures::swipe);
    change("scroll", MobileGestures::scroll);
    change("scrollToElement", MobileGestures::scrollToElement);
    change("dragFromToForDuration", MobileGestures::drag);
    change("pressButton", MobileCommands::pressButton);
    change(
        "hideKeyboard", (command, it) -> command.perform(new InputOperations.HideKeyboard(true)));
    read("isKeyboardShown", (command, it) -> keyboardShows(command));
    commands.put("alert", new Entry(true, MobileCommands::alert));
    read("source", MobileCommands::source);

    change("launchApp", MobileCommands::launch);
    change("activateApp", (command, it) -> bringToFront(command, it, new AppOperations.Activate()));
    commands.put("terminateApp", new Entry(true, MobileCommands::terminate));
    change("backgroundApp", MobileCommands::background);
    change("deepLink", MobileCommands::deepLink);
    read("queryAppState", (command, it) -> state(app(command, it).appState()));
    read("activeAppInfo", (command, it) -> activeApp(command));
    read("isAppInstalled", (command, it) -> installed(app(command, it)));
    change(
        "installApp",
        (command, it) ->
            command.perform(
                new AppOperations.Install(
                    folders.bundle(it.text(it.has("appPath") ? "appPath" : "app")))));
    commands.put("removeApp", new Entry(true, MobileCommands::remove));
    change("clearApp", (command, it) -> onApp(command, it, new AppOperations.ClearState()));
    change("pinch", MobileGestures::pinch);
    MobileSetup.addTo(this);
  }

  void read(String name, Query query) {
    commands.put(name, new Entry(false, query));
  }

  void change(String name, Change change) {
    commands.put(
        name,
        new Entry(
            true,
            (command, arguments) -> {
              change.apply(command, arguments);
              return null;
            }));
  }

  public void addTo(CommandRoutes routes) {
    for (String path : List.of("/execute/sync", "/execute")) {
      routes.add("POST", path, this::mutates, this::execute);
    }
    OLD_ROUTES.forEach(
        (path, name) -> {
          Entry entry = Objects.requireNonNull(commands.get(name));
          routes.add(
              "POST",
              "/appium/" + path,
              request -> entry.mutating(),
              command -> entry.query().answer(command, command.body()));
        });
    routes.change(
        "POST",
        "/location",
        command -> MobileSetup.setLocation(command, command.body().object("location")));
    routes.change(
        "POST",
        "/appium/app/launch",
        command -> bringToFront(command, command.body(), command.session().setup().launch(true)));
    routes.change("POST", "/appium/app/close", command -> terminate(command, command.body()));
    routes.read("GET", "/appium/device/is_keyboard_shown", MobileCommands::keyboardShows);
  }

  private boolean mutates(DriverRequest request) {
    return named(request.json().path("script").asText()).map(Entry::mutating).orElse(false);
  }

  private Optional<Entry> named(String script) {
    String[] parts = script.split(":", 2);
    return parts.length == 2 && parts[0].strip().equals("mobile")
        ? Optional.ofNullable(commands.get(parts[1].strip()))
        : Optional.empty();
  }

  private @Nullable Object execute(DriverCommand command) {
    String script = command.body().text("script");
    Entry entry =
        named(script)
            .orElseThrow(
                () ->
                    ErrorName.UNSUPPORTED_OPERATION.refusal(
                        script.strip().startsWith("mobile:")
                            ? Printable.of(script, 80)
                                + " maps to no operation of Truetap. These do: "
                                + String.join(", ", commands.keySet())
                                + "."
                            : "JavaScript needs a web context, and the runner has none."));
    List<JsonFields> arguments = command.body().objects("args");
    return entry
        .query()
        .answer(
            command,
            arguments.isEmpty() ? new JsonFields(Json.object(), "args[0].") : arguments.get(0));
  }

  /** The device, acting on the app that the arguments name, or else on the session's. */
  static ExecutorDevice app(DriverCommand command, JsonFields arguments) {
    return arguments
        .optionalText("bundleId")
        .or(() -> arguments.optionalText("appId"))
        .map(command.device()::withApp)
        .orElse(command.session().mainDevice());
  }

  static void onApp(DriverCommand command, JsonFields arguments, Operation.Mutation mutation) {
    command.perform(app(command, arguments), List.of(InOrder.Step.of(mutation)));
  }

  private static void bringToFront(
      DriverCommand command, JsonFields arguments, Operation.Mutation mutation) {
    onApp(command, arguments, mutation);
    command.session().switchTo(app(command, arguments).options().app());
  }

  private static void launch(DriverCommand command, JsonFields arguments) {
    bringToFront(
        command,
        arguments,
        AppSetup.launch(arguments.texts("arguments"), arguments.object("environment"), false));
  }

  private static void deepLink(DriverCommand command, JsonFields arguments) {
    if (arguments.has("bundleId")) {
      bringToFront(command, arguments, ScreenCommands.openUrl(arguments));
    } else {
      command.perform(ScreenCommands.openUrl(arguments));
    }
  }

  /** Gives whether the app was running. */
  private static Object terminate(DriverCommand command, JsonFields arguments) {
    ExecutorDevice app = app(command, arguments);
    boolean running = app.appState() != AppState.NOT_RUNNING;
    onApp(command, arguments, new AppOperations.Terminate());
    if (Objects.equals(app.options().app(), command.device().options().app())) {
      command.session().switchTo(null);
    }
    return running;
  }

  /** Gives whether the app was installed. */
  private static Object remove(DriverCommand command, JsonFields arguments) {
    boolean installed = installed(app(command, arguments));
    onApp(command, arguments, new AppOperations.Uninstall());
    return installed;
  }

  private static boolean installed(ExecutorDevice app) {
    return app.run(new AppOperations.FindAppBundle()).isPresent();
  }

  /** Without {@code seconds}, or with fewer than 0, the app is not brought back. */
  private static void background(DriverCommand command, JsonFields arguments) {
    List<InOrder.Step> steps = new ArrayList<>();
    steps.add(InOrder.Step.of(new InputOperations.Press(Control.HOME)));
    if (arguments.number("seconds", -1) >= 0) {
      Duration pause = arguments.seconds("seconds");
      if (pause.compareTo(ActionChains.LONGEST_CHAIN) > 0) {
        throw arguments.bad("seconds", "at most " + ActionChains.LONGEST_CHAIN.toSeconds());
      }
      steps.add(new InOrder.Step(pause, new AppOperations.Activate()));
    }
    command.perform(command.device(), steps);
  }

  /** XCTest's number for the state. */
  private static int state(AppState state) {
    return switch (state) {
      case UNKNOWN -> 0;
      case NOT_RUNNING -> 1;
      case RUNNING_BACKGROUND_SUSPENDED -> 2;
      case RUNNING_BACKGROUND -> 3;
      case RUNNING_FOREGROUND -> 4;
    };
  }

  /**
   * The runner tells only whether a given app is in front, so any other counts as the home screen.
   */
  private static Object activeApp(DriverCommand command) {
    boolean inFront = command.device().appState() == AppState.RUNNING_FOREGROUND;
    return Map.of("bundleId", inFront ? command.app() : "com.apple.springboard");
  }

  private static boolean keyboardShows(DriverCommand command) {
    return new ElementTree(command.device().snapshot()).keyboard().isPresent();
  }

  private static void pressButton(DriverCommand command, JsonFields arguments) {
    Control control =
        switch (arguments.text("name").toLowerCase(Locale.ROOT)) {
          case "home" -> Control.HOME;
          case "action" -> Control.ACTION_BUTTON;
          default -> throw arguments.bad("name", "home or action on a simulator");
        };
    command.perform(new InputOperations.Press(control));
  }

  private static @Nullable Object alert(DriverCommand command, JsonFields arguments) {
    AlertAction action = arguments.choice("action", AlertAction.class);
    if (action == AlertAction.GETBUTTONS) {
      return AlertCommands.showing(command.device()).buttons();
    }
    AlertCommands.answer(
        command, action == AlertAction.ACCEPT, arguments.optionalText("buttonLabel").orElse(null));
    return null;
  }

  private static Object source(DriverCommand command, JsonFields arguments) {
    if (!arguments.optionalText("format").orElse("xml").equals("xml")) {
      throw ErrorName.UNSUPPORTED_OPERATION.refusal("The page source comes only as xml.");
    }
    return PageSource.xml(command.page());
  }
}
