package dev.truetap.webdriver.internal.command;

import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.time.Durations;
import dev.truetap.webdriver.internal.http.ErrorName;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.session.DriverSessions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commands about the session itself: its timeouts, settings and context. */
public final class SessionCommands {
  /** The longest implicit wait. A longer one is cut to this. */
  static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  private static final String NATIVE = "NATIVE_APP";
  private static final String NO_WEB =
      "the runner sees a web view only through accessibility, as part of the native context";

  /** The first parts of the paths that only a web page can answer. */
  private static final Set<String> WEB_PATHS =
      Set.of("cookie", "frame", "title", "url", "refresh", "forward", "window", "print", "shadow");

  private SessionCommands() {}

  public static void addTo(CommandRoutes routes) {
    routes.read("GET", "", command -> DriverSessions.granted(command.session()));
    routes.read(
        "GET",
        "/appium/capabilities",
        command -> Map.of("capabilities", DriverSessions.granted(command.session())));
    routes.read("GET", "/timeouts", SessionCommands::timeouts);
    routes.read("POST", "/timeouts", SessionCommands::setTimeouts);
    routes.read("GET", "/context", command -> NATIVE);
    routes.read("GET", "/contexts", command -> List.of(NATIVE));
    routes.read("POST", "/context", SessionCommands::setContext);
    routes.read("GET", "/window", command -> NATIVE);
    routes.read("GET", "/window/handles", command -> List.of(NATIVE));
    // They tune WebDriverAgent, so they are taken and change nothing.
    routes.read("GET", "/appium/settings", command -> Map.of());
    routes.read("POST", "/appium/settings", command -> null);
  }

  /** Answers every other path of a session with {@code unsupported operation}. */
  public static void refuseTheRest(CommandRoutes routes) {
    routes.read(
        "*",
        "/**",
        command -> {
          String below = command.request().path().replaceFirst("^/session/[^/]*/?", "");
          boolean web = WEB_PATHS.contains(below.split("/", -1)[0]) || below.contains("/css/");
          throw ErrorName.UNSUPPORTED_OPERATION.refusal(
              Printable.of(command.request().method() + " " + below, 200)
                  + (web
                      ? " needs a web context, and " + NO_WEB + "."
                      : " maps to no operation of Truetap."));
        });
  }

  private static Object timeouts(DriverCommand command) {
    return Json.object()
        .put("implicit", command.session().implicitWait().toMillis())
        .put("command", command.session().idleLimit().toMillis());
  }

  /** The timeouts of scripts and page loads have nothing to apply to. */
  private static @Nullable Object setTimeouts(DriverCommand command) {
    JsonFields body = command.body();
    String field = body.optionalText("type").orElse("").equals("implicit") ? "ms" : "implicit";
    if (body.has(field)) {
      command.session().implicitWait(Durations.min(body.millis(field), LONGEST_WAIT));
    }
    return null;
  }

  private static @Nullable Object setContext(DriverCommand command) {
    if (!command.body().optionalText("name").orElse(NATIVE).equals(NATIVE)) {
      throw ErrorName.UNSUPPORTED_OPERATION.refusal(
          "There is no context but " + NATIVE + ": " + NO_WEB + ".");
    }
    return null;
  }
}
