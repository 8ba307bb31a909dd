package dev.truetap.flow.internal.parse;

import dev.truetap.Orientation;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.PromptedPermission;
import dev.truetap.flow.internal.parse.Command.Meaning;
import dev.truetap.flow.internal.parse.Command.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that start, stop and reset apps. Each is split into its single mutations. */
final class AppCommands {
  static final List<Command> ALL =
      List.of(
          new Command("launchApp", "appId", AppCommands::launch),
          new Command("stopApp", "appId", w -> Meaning.of("", new Action.Stop(app(w)))),
          new Command("killApp", "appId", w -> Meaning.of("", new Action.Stop(app(w)))),
          new Command("clearState", "appId", w -> new Meaning("", clearState(app(w)))),
          new Command("clearKeychain", null, w -> Meaning.of("", new Action.ClearKeychain())),
          new Command("setPermissions", null, AppCommands::setPermissions),
          new Command("openLink", "link", AppCommands::openLink),
          new Command("setOrientation", "orientation", AppCommands::rotate));

  private static final Pattern BUNDLE_ID = Pattern.compile("\\w[\\w.-]{0,254}");

  /** Maestro's permissions that {@code simctl privacy} can set, under its names for them. */
  private static final Map<String, String> SERVICES =
      Map.of(
          "all", "all",
          "calendar", "calendar",
          "contacts", "contacts",
          "location", "location",
          "medialibrary", "media-library",
          "microphone", "microphone",
          "motion", "motion",
          "photos", "photos",
          "reminders", "reminders",
          "siri", "siri");

  private AppCommands() {}

  static Optional<String> bundleId(Value value) {
    return value.as(
        "a bundle id such as com.example.shop",
        text -> Optional.of(text).filter(BUNDLE_ID.asMatchPredicate()));
  }

  private static @Nullable String app(Written written) {
    return written
        .fields()
        .get("appId")
        .filter(value -> !value.yaml().isNothing())
        .flatMap(AppCommands::bundleId)
        .orElse(written.app());
  }

  private static List<Action> clearState(@Nullable String app) {
    return List.of(
        new Action.Stop(app),
        new Action.KeepApp(app),
        new Action.Uninstall(app),
        new Action.Reinstall(app));
  }

  private static Meaning launch(Written written) {
    Fields fields = written.fields();
    String app = app(written);
    boolean clear = fields.flag("clearState", false);
    boolean stop = fields.flag("stopApp", true);
    List<Action> parts = new ArrayList<>();
    if (clear) {
      parts.addAll(clearState(app));
    } else if (stop) {
      parts.add(new Action.Stop(app));
    }
    if (fields.flag("clearKeychain", false)) {
      parts.add(new Action.ClearKeychain());
    }
    Optional<Value> permissions = fields.get("permissions");
    // simctl may end an app whose permissions change, so one that is to keep running is left alone.
    if (permissions.isEmpty() && (clear || stop)) {
      parts.add(new Action.Permit(app, "grant", "all", true));
    }
    permissions.ifPresent(value -> parts.addAll(permissions(value, app)));
    parts.add(new Action.Launch(app, arguments(fields)));
    return new Meaning(clear ? "with clear state" : "", List.copyOf(parts));
  }

  /** As Maestro passes them: {@code -key value}, but a boolean's key without the hyphen. */
  private static List<Text> arguments(Fields fields) {
    List<Text> arguments = new ArrayList<>();
    for (Value entry : fields.get("arguments").map(Value::entries).orElse(List.of())) {
      boolean bare =
          entry.name().startsWith("-")
              || (entry.yaml() instanceof Yaml.Scalar scalar
                  && scalar.plain()
                  && Set.of("true", "false").contains(Fields.fold(scalar.text())));
      String key = bare ? entry.name() : "-" + entry.name();
      arguments.add(entry.child("a key", new Yaml.Scalar(entry.where(), key, false)).text());
      arguments.add(entry.text());
    }
    return List.copyOf(arguments);
  }

  private static Meaning setPermissions(Written written) {
    List<Action> parts = permissions(written.fields().require("permissions"), app(written));
    return new Meaning("", parts.isEmpty() ? List.of(new Action.Nothing()) : parts);
  }

  private static List<Action> permissions(Value value, @Nullable String app) {
    List<Action> parts = new ArrayList<>();
    for (Value entry : value.entries()) {
      String service = SERVICES.get(Fields.fold(entry.name()));
      Optional<PromptedPermission> prompted =
          Stream.of(PromptedPermission.values())
              .filter(p -> p.key().equalsIgnoreCase(entry.name()))
              .findAny();
      if (service != null) {
        // "all" goes first wherever it is written, so that the others are exceptions to it.
        parts.add(service.equals("all") ? 0 : parts.size(), permit(entry, app, service, false));
      } else if (prompted.isPresent()) {
        parts.add(answer(entry, app, prompted.get()));
      } else if (!entry.name().startsWith("android.")) {
        List<String> known = new ArrayList<>(SERVICES.keySet());
        Stream.of(PromptedPermission.values()).map(PromptedPermission::key).forEach(known::add);
        entry.warn(
            "the permission '"
                + entry.name()
                + "' has no effect on iOS, as in Maestro"
                + Spelling.suggestion(entry.name(), known, ""));
      }
    }
    return parts;
  }

  private static Action answer(Value entry, @Nullable String app, PromptedPermission permission) {
    // Some releases of simctl set the camera too, which then undoes an earlier answer.
    if (permission == PromptedPermission.CAMERA) {
      return permit(entry, app, permission.key(), true);
    }
    String setting = entry.oneOf("allow", "deny", "unset").orElse("unset");
    return new Action.AnswerPrompt(
        permission, setting.equals("unset") ? null : setting.equals("allow"));
  }

  private static Action permit(Value entry, @Nullable String app, String service, boolean implied) {
    Optional<String> setting =
        service.equals("location")
            ? entry.oneOf("always", "inuse", "never", "allow", "deny", "unset")
            : entry.oneOf("allow", "deny", "unset");
    return switch (setting.orElse("unset")) {
      case "always" -> new Action.Permit(app, "grant", "location-always", false);
      case "allow", "inuse" -> new Action.Permit(app, "grant", service, implied);
      case "deny", "never" -> new Action.Permit(app, "revoke", service, implied);
      default -> new Action.Permit(app, "reset", service, implied);
    };
  }

  private static Meaning openLink(Written written) {
    // Maestro reads these two on Android only.
    written.fields().flag("autoVerify", false);
    written.fields().flag("browser", false);
    Value value = written.fields().require("link");
    Text link = value.text();
    if (link.fixed().filter(url -> !url.matches("(?s)[A-Za-z][\\w+.-]*+:.*")).isPresent()) {
      value.error("a link must begin with its scheme, such as https: or myapp:");
    }
    return Meaning.of(link, new Action.OpenLink(link));
  }

  private static Meaning rotate(Written written) {
    String orientation =
        written
            .fields()
            .require("orientation")
            .oneOf("PORTRAIT", "LANDSCAPE_LEFT", "LANDSCAPE_RIGHT", "UPSIDE_DOWN")
            .orElse("PORTRAIT");
    String name = orientation.equals("UPSIDE_DOWN") ? "PORTRAIT_UPSIDE_DOWN" : orientation;
    return Meaning.of(
        written.fields().require("orientation").raw().contains("${") ? "" : orientation,
        new Action.Rotate(Orientation.valueOf(name)));
  }
}
