package dev.truetap.cli.internal.element;

import dev.truetap.Device;
import dev.truetap.Locator;
import dev.truetap.Receipt;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Mutation;
import dev.truetap.cli.internal.Plain;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.text.Words;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The touches of one finger, on an element or at a point. */
final class Presses {
  private Presses() {}

  private abstract static class Press implements Mutation, Plain {
    @Parameters(
        arity = "1..*",
        paramLabel = "(SELECTOR | X Y)",
        hideParamSyntax = true,
        description = "An element to wait for, or a point, which is not checked.")
    private List<String> where = List.of();

    @Mixin private Postcondition postcondition = new Postcondition();

    abstract Receipt at(Device device, double x, double y);

    abstract Receipt on(Locator element);

    @Override
    public boolean take(List<String> operands) {
      where = operands;
      return !operands.isEmpty();
    }

    @Override
    public Receipt perform(Invocation in) {
      String first = where.get(0);
      boolean numeric = !first.isEmpty() && "0123456789+-.".indexOf(first.charAt(0)) >= 0;
      if (where.size() == 1 && !numeric) {
        return on(postcondition.find(first, in));
      }
      if (where.size() != 2 || first.contains("=") || first.startsWith("@")) {
        throw Failure.badInput(
            "Give a point as two numbers, X Y, or a selector as one argument, in single quotes:"
                + " 'label=\"Pay\" type=Button'.");
      }
      double x = Words.number("x", first);
      double y = Words.number("y", where.get(1));
      return at(postcondition.device(in), x, y);
    }
  }

  @Command(
      header = "Tap an element or a point, once.",
      footer = {
        "%nExamples:",
        "  truetap tap 'label=\"Pay\" type=Button'",
        "  truetap tap @e3",
        "  truetap tap 120 240",
        "  truetap tap id=pay --key order-17 --postcondition id=receipt",
        "%n`truetap find --help` explains selectors."
      })
  static final class Tap extends Press {
    @Override
    Receipt at(Device device, double x, double y) {
      return device.tap(x, y);
    }

    @Override
    Receipt on(Locator element) {
      return element.tap();
    }
  }

  @Command(
      header = "Double-tap an element or a point.",
      footer = {"%nExamples:", "  truetap double-tap id=help", "  truetap double-tap 120 240"})
  static final class DoubleTap extends Press {
    @Override
    Receipt at(Device device, double x, double y) {
      return device.doubleTap(x, y);
    }

    @Override
    Receipt on(Locator element) {
      return element.doubleTap();
    }
  }

  @Command(
      header = "Hold an element or a point.",
      footer = {
        "%nExamples:",
        "  truetap long-press 'label=\"Help\"'",
        "  truetap long-press 120 240 --hold 2s"
      })
  static final class LongPress extends Press {
    @Option(names = "--hold", paramLabel = "DURATION", description = "How long; 800ms by default.")
    private Duration hold = Duration.ofMillis(800);

    @Override
    Receipt at(Device device, double x, double y) {
      return device.longPress(x, y, hold);
    }

    @Override
    Receipt on(Locator element) {
      return element.longPress(hold);
    }
  }
}
