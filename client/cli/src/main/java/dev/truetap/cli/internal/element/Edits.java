package dev.truetap.cli.internal.element;

import dev.truetap.Locator;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Mutation;
import dev.truetap.cli.internal.TextSource;
import dev.truetap.internal.text.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands that change what a field or a control holds. */
final class Edits {
  private Edits() {}

  @Command(
      header = "Replace what a field holds.",
      footer = {
        "%nExamples:",
        "  truetap fill id=email 'ada@example.com'",
        "  truetap fill 'placeholder=\"Password\"' --from-env PASSWORD"
      })
  static final class Fill implements Mutation {
    @Parameters(index = "0", paramLabel = "SELECTOR", description = "The field.")
    private String selector = "";

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "TEXT",
        description = "The text, unless it is secret.")
    private @Nullable String text;

    @Mixin private TextSource source = new TextSource();
    @Mixin private Postcondition postcondition = new Postcondition();

    @Override
    public Receipt perform(Invocation in) {
      Secret typed = source.read(text, in);
      return postcondition.find(selector, in).fill(typed);
    }
  }

  @Command(
      header = "Empty a field.",
      footer = {"%nExamples:", "  truetap clear id=email"})
  static final class Clear implements Mutation {
    @Parameters(paramLabel = "SELECTOR", description = "The field.")
    private String selector = "";

    @Mixin private Postcondition postcondition = new Postcondition();

    @Override
    public Receipt perform(Invocation in) {
      return postcondition.find(selector, in).clear();
    }
  }

  @Command(
      header = "Turn a switch on or off, unless it is so already.",
      footer = {"%nExamples:", "  truetap set-switch id=freeze on"})
  static final class SetSwitch implements Mutation {
    @Parameters(index = "0", paramLabel = "SELECTOR", description = "The switch, or its row.")
    private String selector = "";

    @Parameters(index = "1", paramLabel = "STATE", description = "on or off.")
    private String state = "";

    private enum State {
      ON,
      OFF
    }

    @Mixin private Postcondition postcondition = new Postcondition();

    @Override
    public Receipt perform(Invocation in) {
      boolean on = Words.choice(State.class, "The state", state) == State.ON;
      Locator locator = postcondition.find(selector, in);
      return on ? locator.check() : locator.uncheck();
    }
  }

  @Command(
      header = "Drag a slider to a position.",
      footer = {"%nExamples:", "  truetap set-slider id=limit 0.75"})
  static final class SetSlider implements Mutation {
    @Parameters(index = "0", paramLabel = "SELECTOR", description = "The slider.")
    private String selector = "";

    @Parameters(index = "1", paramLabel = "POSITION", description = "From 0 to 1.")
    private double position;

    @Mixin private Postcondition postcondition = new Postcondition();

    @Override
    public Receipt perform(Invocation in) {
      return postcondition.find(selector, in).setSlider(position);
    }
  }

  @Command(
      header = "Turn a picker wheel to a value.",
      footer = {"%nExamples:", "  truetap choose id=schedule Monthly"})
  static final class Choose implements Mutation {
    @Parameters(index = "0", paramLabel = "SELECTOR", description = "The wheel.")
    private String selector = "";

    @Parameters(index = "1", paramLabel = "VALUE", description = "As the wheel shows it.")
    private String value = "";

    @Mixin private Postcondition postcondition = new Postcondition();

    @Override
    public Receipt perform(Invocation in) {
      return postcondition.find(selector, in).choose(value);
    }
  }
}
