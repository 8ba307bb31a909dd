package dev.truetap.cli.internal.runner;

import dev.truetap.Receipt;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.cli.internal.Result;
import dev.truetap.internal.text.WireNames;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The life of the app. */
final class Apps {
  private Apps() {}

  @Command(
      header = "Start the app afresh. Its stored data is kept.",
      footer = {"%nExamples:", "  truetap launch --app com.apple.Preferences"})
  static final class Launch extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).launch();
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
    public Result run(Invocation in) {
      String state = WireNames.camel(in.device().appState());
      return Result.of("state", state, state);
    }
  }
}
