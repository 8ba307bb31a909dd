package dev.truetap.cli.internal.runner;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.SelectorKey;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Single looks at the screen, which do not wait. */
final class Looks {
  private Looks() {}

  @Command(
      header = "Save the screen as a PNG.",
      footer = {"%nExamples:", "  truetap screenshot cart.png"})
  static final class Screenshot implements Reading {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Default: screenshot.png.")
    private Path file = Path.of("screenshot.png");

    @Override
    public CommandResult run(Invocation in) {
      Path path = file.toAbsolutePath();
      if (Files.isDirectory(path) || !Files.isDirectory(PrivateFiles.parent(path))) {
        throw unwritable(path, "it must be a file in a folder that exists");
      }
      byte[] png = in.device().screenshot();
      try {
        Files.write(path, png);
      } catch (IOException e) {
        throw unwritable(path, e.toString());
      }
      return CommandResult.of("path", path.toString(), Printable.of(path.toString()));
    }

    private static Failure unwritable(Path path, String why) {
      return Failure.badInput(Printable.of(path + " cannot be written: " + why + "."));
    }
  }

  @Command(
      header = "Say whether a text is on the screen now.",
      footer = {"%nExamples:", "  truetap has-text 'Sign in'"})
  static final class HasText implements Reading {
    @Parameters(paramLabel = "TEXT", description = "The text to look for.")
    private String text = "";

    @Override
    public CommandResult run(Invocation in) {
      boolean found = in.device().hasText(text);
      return CommandResult.of("found", found, Boolean.toString(found));
    }
  }

  @Command(
      header = "Print the text of the element at a point.",
      footer = {"%nExamples:", "  truetap read-text 195 425"})
  static final class ReadText implements Reading {
    @Parameters(arity = "2", paramLabel = "X Y", hideParamSyntax = true, description = "The point.")
    private List<String> point = List.of();

    @Override
    public CommandResult run(Invocation in) {
      String text =
          in.device().readText(Words.number("x", point.get(0)), Words.number("y", point.get(1)));
      return CommandResult.of("text", text, Printable.of(text));
    }
  }

  @Command(
      header = "Ask the runner's own selector for one hittable element.",
      footer = {"%nExamples:", "  truetap query id guest"})
  static final class Query implements Reading {
    @Parameters(index = "0", paramLabel = "BY", description = "id, label, text or value.")
    private String key = "";

    @Parameters(index = "1", paramLabel = "VALUE", description = "What that must equal.")
    private String value = "";

    private record Seen(boolean found, @Nullable Node node) {}

    @Override
    public CommandResult run(Invocation in) {
      Node node = in.device().query(Words.choice(SelectorKey.class, "BY", key), value).orElse(null);
      return CommandResult.of(
          new Seen(node != null, node),
          node == null ? "not found" : Printable.of(node.type()) + " " + describe(node.rect()));
    }
  }

  @Command(
      header = "Print the area that gestures can reach.",
      footer = {"%nExamples:", "  truetap viewport"})
  static final class Viewport implements Reading {
    @Override
    public CommandResult run(Invocation in) {
      Rect area = in.device().viewport();
      return CommandResult.of(area, describe(area));
    }
  }

  private static String describe(Rect area) {
    return String.format(
        Locale.ROOT, "%.0fx%.0f at %.0f,%.0f", area.width(), area.height(), area.x(), area.y());
  }
}
