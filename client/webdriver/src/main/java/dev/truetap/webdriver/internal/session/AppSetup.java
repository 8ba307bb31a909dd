package dev.truetap.webdriver.internal.session;

import dev.truetap.Orientation;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.webdriver.internal.http.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Appium's capabilities make of the app at the start of a session, and at its end.
 *
 * @param bundleId the app, unless the server's own is meant
 */
public record AppSetup(@Nullable String bundleId, @Nullable Path bundle, JsonFields capabilities) {

  /** Checks all that the capabilities say of the app. Nothing is sent. */
  static AppSetup of(JsonFields capabilities, AppFolders folders) {
    if (capabilities.flag("noReset", false) && capabilities.flag("fullReset", false)) {
      throw Failure.badInput("Set only one of noReset and fullReset.");
    }
    String app = capabilities.optionalText("app").orElse("");
    String bundleId = capabilities.optionalText("bundleId").orElse(null);
    Path bundle = null;
    if (app.matches("[\\w-]++(\\.[\\w-]++){1,20}") && !app.matches("(?i).*\\.(app|zip|ipa|json)")) {
      bundleId = bundleId != null ? bundleId : app;
    } else if (!app.isEmpty()) {
      bundle = folders.bundle(app);
      bundleId = bundleId != null ? bundleId : AppFolders.bundleIdOf(bundle).orElse(null);
      if (bundleId == null) {
        throw Failure.badInput("The app has no Info.plist with a bundle id. Set appium:bundleId.");
      }
    }
    AppSetup setup =
        new AppSetup(bundleId == null ? null : Checks.bundleId(bundleId), bundle, capabilities);
    // A bad capability must be refused before a simulator is taken.
    setup.start("", false, false);
    setup.end();
    return setup;
  }

  /** Appium takes these as an object, or as the JSON of one. */
  private static JsonFields processArguments(JsonFields capabilities) {
    String name = "processArguments";
    if (!capabilities.json().path(name).isTextual()) {
      return capabilities.object(name);
    }
    try {
      return new JsonFields(
              Json.object().set(name, Json.tree(Json.encode(capabilities.text(name)))),
              capabilities.place())
          .object(name);
    } catch (IOException e) {
      throw capabilities.bad(name, "an object");
    }
  }

  private static List<String> arguments(JsonFields capabilities) {
    List<String> arguments = new ArrayList<>(processArguments(capabilities).texts("args"));
    capabilities
        .optionalText("language")
        .ifPresent(language -> arguments.addAll(List.of("-AppleLanguages", "(" + language + ")")));
    capabilities
        .optionalText("locale")
        .ifPresent(locale -> arguments.addAll(List.of("-AppleLocale", locale)));
    return arguments;
  }

  /** A launch with a client's arguments and environment. */
  public static Operation.Mutation launch(
      List<String> arguments, JsonFields environment, boolean afresh) {
    Map<String, Secret> variables = new LinkedHashMap<>();
    for (String name : environment.names()) {
      if (name.contains("DYLD_")) {
        throw Failure.badInput("The environment may not set DYLD_ variables, which load code.");
      }
      variables.put(name, Secret.of(environment.json().path(name).asText()));
    }
    return new AppOperations.Launch(arguments, afresh, variables);
  }

  /** A launch with the session's arguments and environment. */
  public Operation.Mutation launch(boolean afresh) {
    return launch(arguments(capabilities), processArguments(capabilities).object("env"), afresh);
  }

  /** Whether the app is to be installed only if it is not there yet. */
  boolean keepsInstalledApp() {
    return bundle != null
        && capabilities.flag("noReset", false)
        && !capabilities.flag("enforceAppInstall", false);
  }

  /**
   * The steps that begin a session.
   *
   * @param installed whether the app is there already, if that matters
   * @param hasSimctl false for an attached runner, whose app can only be started afresh
   */
  List<Operation.Mutation> start(String app, boolean installed, boolean hasSimctl) {
    boolean reset = !capabilities.flag("noReset", false);
    List<Operation.Mutation> steps = new ArrayList<>();
    if (bundle != null && reset) {
      steps.add(new AppOperations.Uninstall());
    } else if (reset && hasSimctl && !app.startsWith("com.apple.")) {
      steps.add(new AppOperations.ClearState());
    }
    if (capabilities.flag("fullReset", false)) {
      steps.add(new AppOperations.ResetKeychain());
    }
    if (bundle != null && !installed) {
      steps.add(new AppOperations.Install(bundle));
    }
    if (capabilities.flag("autoLaunch", true)) {
      steps.add(launch(capabilities.flag("forceAppLaunch", reset)));
    }
    if (capabilities.has("orientation")) {
      steps.add(rotation(capabilities));
    }
    return steps;
  }

  /** The turn to the {@code orientation} of these fields. */
  public static Operation.Mutation rotation(JsonFields fields) {
    return switch (fields.text("orientation").toUpperCase(Locale.ROOT)) {
      case "PORTRAIT" -> new InputOperations.Rotate(Orientation.PORTRAIT);
      case "LANDSCAPE" -> new InputOperations.Rotate(Orientation.LANDSCAPE_LEFT);
      default -> throw fields.bad("orientation", "PORTRAIT or LANDSCAPE");
    };
  }

  /** The steps that end a session. */
  List<Operation.Mutation> end() {
    List<Operation.Mutation> steps = new ArrayList<>();
    if (capabilities.flag("shouldTerminateApp", !capabilities.flag("noReset", false))) {
      steps.add(new AppOperations.Terminate());
    }
    if (bundle != null && capabilities.flag("fullReset", false)) {
      steps.add(new AppOperations.Uninstall());
    }
    return steps;
  }
}
