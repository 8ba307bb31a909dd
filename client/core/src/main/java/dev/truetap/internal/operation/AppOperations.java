package dev.truetap.internal.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.AppState;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.Plan;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Request;
import dev.truetap.internal.wire.Requests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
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
      throw Failure.of(
          Row.SIMCTL_REFUSED, "simctl could not look for the app: " + Simctl.describe(result));
    }
  }

  /**
   * Starts the app. Without {@code simctl}, the runner can do that, but takes no arguments.
   *
   * @param afresh whether to end the app first if it runs
   */
  public record Launch(List<String> arguments, boolean afresh) implements Operation.Mutation {
    @Override
    public Plan plan(OperationContext context) {
      Requests requests = context.requests();
      List<String> words = Stream.concat(Stream.of(context.app()), arguments.stream()).toList();
      Checks.passable(words);
      return Plan.of(
          "launch",
          words,
          call -> {
            if (call.hasSimctl() || !arguments.isEmpty()) {
              List<String> options = afresh ? List.of("--terminate-running-process") : List.of();
              call.simctl(new Simctl.Command("launch", options, words), false);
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
