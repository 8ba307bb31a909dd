package dev.truetap.cli.internal.element;

import dev.truetap.Expectation;
import dev.truetap.Selector;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.Words;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "Check an element, and retry until the timeout. Exits 3 if it never holds.",
    footer = {
      "%nExamples:",
      "  truetap expect id=receipt visible",
      "  truetap expect id=cart text 'Cart (2)' --timeout 5s",
      "  truetap expect 'type=Cell label*=\"tea\"' count 1"
    })
final class ExpectCommand implements Reading {
  private enum Check {
    VISIBLE,
    HIDDEN,
    ENABLED,
    DISABLED,
    CHECKED,
    UNCHECKED,
    TEXT,
    CONTAINS,
    VALUE,
    COUNT
  }

  @Parameters(index = "0", paramLabel = "SELECTOR", description = "The element.")
  private String selector = "";

  @Parameters(
      index = "1",
      paramLabel = "CHECK",
      description =
          "visible, hidden, enabled, disabled, checked or unchecked; or with EXPECTED: text,"
              + " contains, value or count.")
  private String name = "";

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "EXPECTED",
      description = "The text, or the number of matches.")
  private @Nullable String expected;

  @Override
  public CommandResult run(Invocation in) {
    Selector parsed = Selector.parse(selector);
    Consumer<Expectation> assertion = assertion(Words.choice(Check.class, "The check", name));
    assertion.accept(in.device().find(parsed).expect());
    return CommandResult.of("holds", true, "ok");
  }

  private Consumer<Expectation> assertion(Check check) {
    return switch (check) {
      case VISIBLE -> alone(Expectation::toBeVisible);
      case HIDDEN -> alone(Expectation::toBeHidden);
      case ENABLED -> alone(Expectation::toBeEnabled);
      case DISABLED -> alone(Expectation::toBeDisabled);
      case CHECKED -> alone(Expectation::toBeChecked);
      case UNCHECKED -> alone(Expectation::toBeUnchecked);
      case TEXT -> given(Expectation::toHaveText);
      case CONTAINS -> given(Expectation::toContainText);
      case VALUE -> given(Expectation::toHaveValue);
      case COUNT -> given((expectation, word) -> expectation.toHaveCount(count(word)));
    };
  }

  private Consumer<Expectation> alone(Consumer<Expectation> assertion) {
    if (expected != null) {
      throw Failure.badInput("The check " + name + " takes nothing after it.");
    }
    return assertion;
  }

  private Consumer<Expectation> given(BiConsumer<Expectation, String> assertion) {
    String word = Checks.present("What the check " + name + " expects", expected);
    return expectation -> assertion.accept(expectation, word);
  }

  private static int count(String word) {
    if (!word.matches("[0-9]{1,9}")) {
      throw Failure.badInput(
          "The count must be a whole number, but is \"" + Printable.of(word, 80) + "\".");
    }
    return Integer.parseInt(word);
  }
}
