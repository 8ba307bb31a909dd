package dev.truetap.cli.internal.runner;

import dev.truetap.Control;
import dev.truetap.Receipt;
import dev.truetap.Typing;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Plain;
import dev.truetap.cli.internal.TextSource;
import dev.truetap.internal.text.Words;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Text and buttons. */
final class Input {
  private Input() {}

  @Command(
      header = "Type into the focused field.",
      footer = {
        "%nExamples:",
        "  truetap type 'hello'",
        "  truetap type --from-env PASSWORD",
        "  truetap type --replace --at 195,220 -- '-5'"
      })
  static final class Type extends Change implements Plain {
    @Parameters(arity = "0..1", paramLabel = "TEXT", description = "The text, unless it is secret.")
    private @Nullable String text;

    @Mixin private TextSource source = new TextSource();

    @Option(names = "--replace", description = "Empty the field first.")
    private boolean replace;

    @Option(
        names = "--at",
        paramLabel = "X,Y",
        description = "Focus the field at this point first.")
    private @Nullable String at;

    @Option(names = "--delay", paramLabel = "DURATION", description = "Pause between characters.")
    private Duration delay = Duration.ZERO;

    @Override
    public boolean take(List<String> operands) {
      text = operands.size() == 1 ? operands.get(0) : null;
      return text != null;
    }

    @Override
    public Receipt perform(Invocation in) {
      Typing typing =
          new Typing(
              source.read(text, in), replace, at == null ? null : Words.point("--at", at), delay);
      return device(in).type(typing);
    }
  }

  @Command(
      header = "Press a control of the system or the keyboard.",
      footer = {"%nExamples:", "  truetap press home", "  truetap press keyboard-return"})
  static final class Press extends Change {
    @Parameters(
        paramLabel = "CONTROL",
        description =
            "home, back-in-app, back-system, app-switcher, keyboard-dismiss, keyboard-return or"
                + " action-button.")
    private String control = "";

    @Override
    public Receipt perform(Invocation in) {
      return device(in).press(Words.choice(Control.class, "The control", control));
    }
  }

  @Command(
      header = "Put text on the pasteboard.",
      footer = {"%nExamples:", "  truetap pasteboard 'SAVE10'"})
  static final class Pasteboard extends Change {
    @Parameters(arity = "0..1", paramLabel = "TEXT", description = "The text, unless it is secret.")
    private @Nullable String text;

    @Mixin private TextSource source = new TextSource();

    @Override
    public Receipt perform(Invocation in) {
      return device(in).copyToPasteboard(source.read(text, in).reveal());
    }
  }
}
