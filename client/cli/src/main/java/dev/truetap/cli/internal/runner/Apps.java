package dev.truetap.cli.internal.runner;

import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.cli.internal.TextSource;
import dev.truetap.internal.text.WireNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The life of the app. */
final class Apps {
  private Apps() {}

  @Command(
      header = "Start the app afresh. Its stored data is kept.",
      footer = {
        "%nExamples:",
        "  truetap launch --app com.apple.Preferences",
        "  truetap launch --env SERVER=staging --env API_TOKEN -- -AppleLanguages '(de)'"
      })
  static final class Launch extends Change {
    @Parameters(paramLabel = "ARGUMENT", description = "The app's arguments, after --.")
    private List<String> arguments = List.of();

    @Option(
        names = "--env",
        paramLabel = "NAME[=VALUE]",
        description =
            "A variable for the app. Without a value, it is ours of that name, as for a secret.")
    private List<String> variables = List.of();

    @Override
    public Receipt perform(Invocation in) {
      Map<String, String> environment = new LinkedHashMap<>();
      for (String variable : variables) {
        String[] parts = variable.split("=", 2);
        environment.put(
            parts[0], parts.length == 2 ? parts[1] : TextSource.fromVariable(variable, in));
      }
      return device(in).launch(arguments, environment);
    }
  }

  @Command(
      header = "Reset the app's data and permissions, by installing it anew.",
      footer = {"%nExamples:", "  truetap clear-state"})
  static final class ClearState extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).clearState();
    }
  }

  @Command(
      header = "Remove the app and its data.",
      footer = {"%nExamples:", "  truetap uninstall --app com.example.shop"})
  static final class Uninstall extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).uninstall();
    }
  }

  @Command(
      header = "Send the app a remote notification.",
      footer = {
        "%nExamples:",
        "  truetap push '{\"aps\":{\"alert\":\"You were paid\"}}'",
        "  truetap push --stdin < payment.apns"
      })
  static final class Push extends Change {
    @Parameters(
        arity = "0..1",
        paramLabel = "JSON",
        description = "The payload, of at most 4096 bytes.")
    private @Nullable String payload;

    @Mixin private TextSource source = new TextSource();

    @Override
    public Receipt perform(Invocation in) {
      Secret json = source.read(payload, in);
      return device(in).push(json.reveal());
    }
  }

  @Command(
      header = "Bring the app to the front, starting it if need be.",
      footer = {"%nExamples:", "  truetap activate"})
  static final class Activate extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).activate();
    }
  }

  @Command(
      header = "End the app.",
      footer = {"%nExamples:", "  truetap terminate"})
  static final class Terminate extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).terminate();
    }
  }

  @Command(
      header = "Install an .app bundle.",
      footer = {"%nExamples:", "  truetap install build/Shop.app"})
  static final class Install extends Change {
    @Parameters(paramLabel = "BUNDLE", description = "The bundle's folder.")
    private Path bundle = Path.of("");

    @Override
    public Receipt perform(Invocation in) {
      return device(in).install(bundle);
    }
  }

  @Command(
      header = "Open a URL or a deep link.",
      footer = {"%nExamples:", "  truetap open-url shop://cart"})
  static final class OpenUrl extends Change {
    @Parameters(paramLabel = "URL", description = "The URL, with its scheme.")
    private String url = "";

    @Override
    public Receipt perform(Invocation in) {
      return device(in).openUrl(url);
    }
  }

  @Command(
      header = "Say whether the app runs, and where.",
      footer = {"%nExamples:", "  truetap app-state"})
  static final class State implements Reading {
    @Override
    public CommandResult run(Invocation in) {
      String state = WireNames.camel(in.device().appState());
      return CommandResult.of("state", state, state);
    }
  }
}
