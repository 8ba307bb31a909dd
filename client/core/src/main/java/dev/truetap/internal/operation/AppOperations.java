package dev.truetap.internal.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.truetap.AppState;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.KeptApp;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The operations that start, end, install and set up apps. Most go through {@code simctl}. */
public final class AppOperations {
  private AppOperations() {}

  public record ReadAppState() implements Operation.Read<AppState> {
    @Override
    public AppState read(Call call, OperationContext context) throws InterruptedException {
      return Replies.appState(call.send(context.requests().plain("appState")));
    }
  }

  /** The folder of the installed app on the Mac, or empty if it is not installed. */
  public record FindAppBundle() implements Operation.Read<Optional<String>> {
    @Override
    public Optional<String> read(Call call, OperationContext context) throws InterruptedException {
      Child.Result result =
          call.askSimctl(Simctl.Command.of("get_app_container", context.app(), "app"));
      if (result instanceof Child.Exited exited) {
        Optional<String> path =
            exited.text().lines().filter(line -> line.startsWith("/")).findFirst();
        if (exited.status() == 0 && path.isPresent()) {
          return path;
        }
        if (exited.stderr().contains("No such file or directory")) {
          return Optional.empty();
        }
      }
      throw SimctlReads.failure("look for the app", result);
    }
  }

  /**
   * Starts the app. Without {@code simctl}, the runner can do that, but takes no arguments.
   *
   * @param afresh whether to end the app first if it runs
   */
  public record Launch(List<String> arguments, boolean afresh, Map<String, Secret> environment)
      implements Operation.Mutation {
    public Launch(List<String> arguments, boolean afresh) {
      this(arguments, afresh, Map.of());
    }

    @Override
    public Plan plan(OperationContext context) {
      Requests requests = context.requests();
      List<String> words =
          Stream.concat(
                  Stream.of(context.app()), Checks.all("argument", arguments, 0, 1000).stream())
              .toList();
      Checks.passable(words);
      Map<String, String> variables = variables();
      return Plan.of(
          "launch",
          variables.isEmpty() ? words : List.of(words, variables),
          call -> {
            if (call.hasSimctl() || !arguments.isEmpty() || !variables.isEmpty()) {
              List<String> options = afresh ? List.of("--terminate-running-process") : List.of();
              call.simctl(
                  new Simctl.Command("launch", options, words).withVariables(variables), false);
              // The runner still holds the old process.
              call.finish(requests.plain("targetReset"));
              return;
            }
            if (afresh) {
              call.send(requests.plain("terminate"));
            }
            call.finish(requests.plain("activate"));
          });
    }

    /** simctl hands the app those of its own variables that have this prefix. */
    private Map<String, String> variables() {
      Map<String, String> variables = new TreeMap<>();
      Checks.present("The environment", environment)
          .forEach(
              (name, value) -> {
                if (!Checks.present("A variable's name", name).matches("[A-Za-z_]\\w*")) {
                  throw Failure.badInput(
                      "The name of variable "
                          + (variables.size() + 1)
                          + " must be letters, digits and underscores, and start with no digit.");
                }
                variables.put(
                    "SIMCTL_CHILD_" + name, Checks.present("The value of " + name, value.reveal()));
              });
      Checks.passable(variables.values());
      return variables;
    }
  }

  public record Activate() implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.plain("activate");
    }
  }

  public record Terminate() implements Operation.SingleCommand {
    @Override
    public Request request(Requests requests) {
      return requests.plain("terminate");
    }
  }

  public record Install(Path bundle) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      String path = Checks.present("The app bundle", bundle).toAbsolutePath().toString();
      if (!Files.exists(bundle)) {
        throw Failure.badInput("There is no app bundle at " + Printable.of(path) + ".");
      }
      return simctl("install", path);
    }
  }

  public record Uninstall() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return simctl("uninstall", context.app());
    }
  }

  /** Installs the app anew, which is the one way to reset its permission for notifications too. */
  public record ClearState() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      String app = context.app();
      if (app.startsWith("com.apple.")) {
        throw Failure.badInput(app + " comes with iOS, and only erasing the simulator resets it.");
      }
      return Plan.of("clearState", List.of(app), call -> reinstall(call, context));
    }

    private static void reinstall(Call call, OperationContext context) throws InterruptedException {
      KeptApp copy =
          new KeptApp(context.home().resolve("apps").resolve(call.udid()).resolve(context.app()));
      call.runnerId(); // Takes the simulator's lock, and boots it.
      Optional<Path> installed = new FindAppBundle().read(call, context).map(Path::of);
      Path bundle;
      try {
        bundle =
            installed.isPresent()
                ? copy.keep(installed.get())
                : copy.bundle().orElseThrow(() -> notInstalled(context));
      } catch (IOException e) {
        throw Failure.of(
            Row.SIMCTL_READ_FAILED,
            Printable.of("The app could not be copied to " + copy.folder() + ": " + e, 500) + ".");
      }
      try {
        if (installed.isPresent()) {
          call.simctl(Simctl.Command.of("uninstall", context.app()), false);
        }
        call.simctl(Simctl.Command.of("install", bundle.toString()), true);
      } catch (Failure failure) {
        throw failure.saying("The app is kept in " + Printable.of(bundle.toString()) + ".");
      }
      if (!copy.discard()) {
        call.warn("The copy " + Printable.of(bundle.toString()) + " could not be deleted.");
      }
    }
  }

  public record Push(Secret payloadJson) implements Operation.Mutation {
    private static final int MAX_BYTES = 4096;

    @Override
    public Plan plan(OperationContext context) {
      String payload = checkedPayload();
      Simctl.Command command = Simctl.Command.of("push", context.app(), "-").withInput(payload);
      return Plan.of(
          "push",
          List.of(payload),
          call -> {
            call.runnerId(); // Boots the simulator.
            if (new FindAppBundle().read(call, context).isEmpty()) {
              throw notInstalled(context);
            }
            call.simctl(command, true);
          });
    }

    /** The limit is Apple's, and counts white space too. */
    private String checkedPayload() {
      String text = Checks.notEmpty("The payload", payloadJson.reveal());
      byte[] bytes = text.getBytes(UTF_8);
      if (bytes.length > MAX_BYTES) {
        throw Failure.badInput(
            "The payload has " + bytes.length + " bytes, and may have at most " + MAX_BYTES + ".");
      }
      try {
        if (!Json.tree(bytes).path("aps").isObject()) {
          throw Failure.badInput(
              "The payload needs an object \"aps\", as in {\"aps\":{\"alert\":\"Hello\"}}.");
        }
      } catch (IOException e) {
        // The parser's own message would quote the payload.
        JsonLocation at = e instanceof JsonProcessingException bad ? bad.getLocation() : null;
        throw Failure.badInput(
            "The payload is not JSON"
                + (at == null
                    ? "."
                    : ", at line " + at.getLineNr() + ", column " + at.getColumnNr() + "."));
      }
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
  }

  static Failure notInstalled(OperationContext context) {
    return Failure.of(
        Row.SIMCTL_APP_NOT_INSTALLED, "The app " + context.app() + " is not installed.");
  }

  /** The change is {@code grant}, {@code revoke} or {@code reset}, of a service of simctl's. */
  public record SetPermission(String change, String service) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return simctl(
          "privacy",
          Checks.word("The change", change),
          Checks.word("The service", service),
          context.app());
    }
  }

  public record ResetKeychain() implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      return simctl("keychain", "reset");
    }
  }

  /** Opens the URL, and accepts the prompt with which iOS may ask whether to open its app. */
  public record OpenUrl(String url) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      String ascii = asciiUrl(url);
      return Plan.of(
          "openurl",
          List.of(ascii),
          call -> {
            call.simctl(Simctl.Command.of("openurl", ascii), false);
            AlertPlans.confirmLink(
                call, context.requests(), !ascii.regionMatches(true, 0, "http", 0, 4));
          });
    }
  }

  /** The plan of an operation that is one {@code simctl} command. */
  static Plan simctl(String verb, String... arguments) {
    return Plan.of(
        verb, List.of(arguments), call -> call.simctl(Simctl.Command.of(verb, arguments), true));
  }

  /** Percent-encodes all but printable ASCII, which an argument would lose under {@code LANG=C}. */
  public static String asciiUrl(String url) {
    if (!Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:")
        .matcher(Checks.notEmpty("The URL", url))
        .lookingAt()) {
      throw Failure.badInput("The URL must start with a scheme, as in shop://cart.");
    }
    StringBuilder ascii = new StringBuilder();
    for (byte b : url.getBytes(UTF_8)) {
      ascii.append(
          b > ' ' && b < 127
              ? String.valueOf((char) b)
              : "%" + HexFormat.of().withUpperCase().toHexDigits(b));
    }
    return ascii.toString();
  }
}
