package dev.truetap.cli.internal.element;

import dev.truetap.Selector;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.element.Elements;
import dev.truetap.internal.operation.ElementOperations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands that look for elements. */
final class Searches {
  private Searches() {}

  @Command(
      header = "List the elements that a selector matches now, with their refs.",
      footer = {
        "%nA selector is terms that must all hold:",
        "  id= label= value= text= placeholder= type=   the whole text; *= a part; ~= an RE2 regex",
        "  enabled focused selected checked visible     a state; add =false for its opposite",
        "  within(SELECTOR) has(SELECTOR) hasText=      inside another; holding another, or a text",
        "  below(SELECTOR) above(SELECTOR) leftOf(SELECTOR) rightOf(SELECTOR)",
        "  nth=0                                        one of the matches; -1 is the last",
        "  @e3                                          a ref from snapshot or find",
        "%nExamples:",
        "  truetap find type=Button",
        "  truetap find 'type=Cell label*=\"tea\" within(id=products)'"
      })
  static final class Find implements Reading {
    @Parameters(paramLabel = "SELECTOR", description = "What to look for.")
    private String selector = "";

    @Override
    public CommandResult run(Invocation in) {
      Selector parsed = Selector.parse(selector);
      Elements.Matches found =
          in.device().run(new ElementOperations.ListMatches(parsed.toString()));
      return CommandResult.of(found, found.text());
    }
  }

  @Command(
      header = "Wait until an element is there, enabled and on the screen.",
      footer = {"%nExamples:", "  truetap wait-for 'label=\"Payment received\"' --timeout 10s"})
  static final class WaitFor implements Reading {
    @Parameters(paramLabel = "SELECTOR", description = "The element.")
    private String selector = "";

    @Override
    public CommandResult run(Invocation in) {
      Selector parsed = Selector.parse(selector);
      return CommandResult.of("node", in.device().find(parsed).waitFor(), "ok");
    }
  }
}
