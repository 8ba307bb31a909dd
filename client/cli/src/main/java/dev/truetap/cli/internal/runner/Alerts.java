package dev.truetap.cli.internal.runner;

import dev.truetap.Alert;
import dev.truetap.Receipt;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.io.Printable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Alerts. */
final class Alerts {
  private Alerts() {}

  @Command(
      header = "Show the alert or system prompt on the screen, if there is one.",
      footer = {"%nExamples:", "  truetap alert", "  truetap alert --wait 5s"})
  static final class Show implements Reading {
    @Option(names = "--wait", paramLabel = "DURATION", description = "How long to wait for one.")
    private Duration wait = Duration.ZERO;

    private record Seen(boolean found, @Nullable Alert alert) {}

    @Override
    public CommandResult run(Invocation in) {
      Alert alert = in.device().alert(wait).orElse(null);
      return CommandResult.of(
          new Seen(alert != null, alert),
          alert == null
              ? "no alert"
              : Printable.of(alert.message().replace("\n", " / ") + " " + alert.buttons()));
    }
  }

  @Command(
      header = "Accept the alert.",
      footer = {"%nExamples:", "  truetap alert accept"})
  static final class Accept extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).acceptAlert();
    }
  }

  @Command(
      header = "Dismiss the alert.",
      footer = {"%nExamples:", "  truetap alert dismiss"})
  static final class Dismiss extends Change {
    @Override
    public Receipt perform(Invocation in) {
      return device(in).dismissAlert();
    }
  }
}
