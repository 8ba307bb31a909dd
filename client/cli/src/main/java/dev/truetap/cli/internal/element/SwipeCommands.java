package dev.truetap.cli.internal.element;

import dev.truetap.Direction;
import dev.truetap.Receipt;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Mutation;
import dev.truetap.internal.text.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that move a finger over an element. */
final class SwipeCommands {
  private SwipeCommands() {}

  @Command(
      header = "Move a finger across an element. Up shows what lies below.",
      footer = {"%nExamples:", "  truetap swipe id=products up", "  truetap swipe @e7 left"})
  static final class Swipe implements Mutation {
    @Parameters(index = "0", paramLabel = "SELECTOR", description = "The element.")
    private String selector = "";

    @Parameters(
        index = "1",
        paramLabel = "DIRECTION",
        description = "Where the finger goes: up, down, left or right.")
    private String direction = "";

    @Mixin private Postcondition postcondition = new Postcondition();

    @Override
    public Receipt perform(Invocation in) {
      Direction finger = Words.choice(Direction.class, "The direction", direction);
      return postcondition.find(selector, in).swipe(finger);
    }
  }

  @Command(
      header = "Scroll until an element can be tapped.",
      footer = {
        "%nExamples:",
        "  truetap scroll-into-view 'label=\"Teapot\"'",
        "  truetap scroll-into-view 'label=Mug within(id=products)' --direction down"
      })
  static final class ScrollIntoView implements Mutation {
    @Parameters(paramLabel = "SELECTOR", description = "The element.")
    private String selector = "";

    @Option(
        names = "--direction",
        paramLabel = "DIRECTION",
        description = "Where to look: up, down, left or right. By default down, then up.")
    private @Nullable String direction;

    @Mixin private Postcondition postcondition = new Postcondition();

    @Override
    public Receipt perform(Invocation in) {
      if (direction == null) {
        return postcondition.find(selector, in).scrollIntoView();
      }
      Direction towards = Words.choice(Direction.class, "--direction", direction);
      return postcondition.find(selector, in).scrollIntoView(towards);
    }
  }
}
