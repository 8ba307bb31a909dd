package dev.truetap.flow.internal.drive;

import dev.truetap.Device;
import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.TruetapException;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.model.Selector;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All the reading that a flow does: it waits for calm after a mutation, and polls up to a limit.
 */
final class ScreenReader {
  /** What is seen of an app that is not running. */
  static final ElementTree NO_APP = new ElementTree(new Snapshot(List.of(), false, null));

  private static final Duration POLL = Duration.ofMillis(100);
  static final Duration SETTLE = Duration.ofSeconds(3);

  /** How long an element that is about to be touched gets to stop moving. */
  private static final Duration CALM_BEFORE_TOUCH = Duration.ofSeconds(3);

  private static final Patience FOCUS = new Patience(Duration.ofSeconds(3), false);

  private final Clipboard clipboard;
  private long lastInteraction = System.nanoTime();
  private Duration unsettled = Duration.ZERO;
  private boolean runnerAnswered;

  /** Whether the last look read the same screen twice in a row. */
  private boolean seenTwice;

  ScreenReader(Clipboard clipboard) {
    this.clipboard = clipboard;
  }

  /** Notes a mutation, after which the next look waits up to {@code settle} for calm. */
  void touched(Duration settle) {
    lastInteraction = System.nanoTime();
    unsettled = settle;
  }

  /** Starts the runner if need be, so that its start is not taken from the time of a step. */
  void awaitRunner(Device device) {
    if (!runnerAnswered) {
      device.uptime();
      runnerAnswered = true;
      lastInteraction = System.nanoTime();
    }
  }

  boolean hasRunner() {
    return runnerAnswered;
  }

  /** The screen once it is calm. An app that is not running shows nothing. */
  ElementTree look(Device device) {
    Deadline deadline = Deadline.after(unsettled);
    unsettled = Duration.ZERO;
    ElementTree tree = read(device);
    seenTwice = false;
    while (!seenTwice && !deadline.expired()) {
      ElementTree before = tree;
      tree = read(device);
      seenTwice = tree.snapshot().equals(before.snapshot());
      if (!seenTwice) {
        pause(deadline);
      }
    }
    return tree;
  }

  private static ElementTree read(Device device) {
    try {
      return new ElementTree(device.snapshot());
    } catch (TruetapException e) {
      if (e.code().equals("APP_NOT_RUNNING")) {
        return NO_APP;
      }
      throw e;
    }
  }

  Optional<Node> find(ElementTree tree, Selector selector) {
    return new SelectorMatcher(tree, clipboard).find(selector, SelectorMatcher.LIMIT);
  }

  /** The element that the selector picks in this tree. Its absence is a {@link Failure}. */
  Node require(ElementTree tree, Selector selector) {
    return find(tree, selector).orElseThrow(() -> absent(selector, tree));
  }

  /** Waits for an element. */
  Node await(Device device, Selector selector, Patience patience) {
    return poll(device, patience, tree -> require(tree, selector));
  }

  /**
   * Waits until there is something to touch: the element, at rest, or without a selector the app. A
   * touch would launch an app that has crashed, and land on whatever that shows.
   *
   * @param promptToo whether the touch may go to a system prompt
   */
  ElementTree awaitTarget(
      Device device, @Nullable Selector selector, Patience patience, boolean promptToo) {
    UnaryOperator<ElementTree> ready =
        tree -> {
          if (selector != null) {
            require(tree, selector);
          } else if (tree == NO_APP) {
            throw notYet("The app is not running; launchApp starts it.");
          }
          if (!promptToo) {
            tree.requireNoPrompt();
          }
          return tree;
        };
    ElementTree tree = poll(device, patience, ready);
    Deadline calm = Deadline.after(CALM_BEFORE_TOUCH);
    while (selector != null && !seenTwice && !calm.expired()) {
      Rect before = require(tree, selector).rect();
      tree = poll(device, new Patience(calm.remaining(), false), ready);
      if (require(tree, selector).rect().equals(before)) {
        break;
      }
      pause(calm);
    }
    return tree;
  }

  /** Waits for somewhere to type. */
  void awaitFocus(Device device) {
    poll(
        device,
        FOCUS,
        tree -> {
          tree.requireNoPrompt();
          if (tree.keyboard().isEmpty()
              && !tree.snapshot().truncated()
              && tree.snapshot().nodes().stream().noneMatch(Node::focused)) {
            throw notYet("No field has the focus; tap on one first.");
          }
          return tree;
        });
  }

  /** Waits for a condition, and returns why it does not hold if it never does. */
  Optional<String> objection(Device device, Condition condition, Patience patience) {
    if (condition.never()) {
      return Optional.of("This is for another platform.");
    }
    if (condition.truth() != null && !condition.truth().holds(clipboard)) {
      return Optional.of(condition.truth() + " is false.");
    }
    if (condition.visible() == null && condition.notVisible() == null) {
      return Optional.empty();
    }
    try {
      poll(device, patience, tree -> check(condition, tree));
      return Optional.empty();
    } catch (Failure failure) {
      // A condition is false only if the screen showed that it is.
      if (failure.is(Row.ELEMENT_NOT_FOUND) || failure.is(Row.ELEMENT_EXPECTATION_FAILED)) {
        return Optional.of(failure.what());
      }
      throw failure;
    }
  }

  private ElementTree check(Condition condition, ElementTree tree) {
    Selector wanted = condition.visible();
    if (wanted != null) {
      require(tree, wanted);
    }
    Selector unwanted = condition.notVisible();
    if (unwanted != null) {
      if (find(tree, unwanted).isPresent()) {
        throw notYet(unwanted + " is still visible.");
      }
      Failure absent = absent(unwanted, tree);
      if (!absent.is(Row.ELEMENT_NOT_FOUND)) {
        throw absent;
      }
    }
    return tree;
  }

  /** Why nothing matches. Only {@link Row#ELEMENT_NOT_FOUND} says that the element is absent. */
  static Failure absent(Selector selector, ElementTree tree) {
    Optional<Failure> hidden = tree.hiddenApp();
    if (hidden.isPresent()) {
      return Failure.of(
          Row.ELEMENT_APP_HIDDEN, hidden.get().what() + " " + selector + " may be behind it.");
    }
    if (tree.snapshot().truncated()) {
      return Failure.of(
          Row.ELEMENT_SNAPSHOT_TRUNCATED,
          "Nothing matches "
              + selector
              + " in a snapshot that the runner truncated, which proves nothing absent.");
    }
    return Failure.of(
        Row.ELEMENT_NOT_FOUND,
        "Nothing matches " + selector + (tree == NO_APP ? ": the app is not running." : "."));
  }

  private static Failure notYet(String why) {
    return Failure.of(Row.ELEMENT_EXPECTATION_FAILED, why);
  }

  /** When a wait that begins now is over. */
  Deadline deadline(Device device, Patience patience) {
    awaitRunner(device);
    Duration since =
        patience.sinceInteraction()
            ? Duration.ofNanos(System.nanoTime() - lastInteraction)
            : Duration.ZERO;
    return Deadline.after(patience.limit().minus(since));
  }

  /** Looks until the test throws no failure: at least once, and once more when the time is up. */
  private <T> T poll(Device device, Patience patience, Function<ElementTree, T> test) {
    Deadline deadline = deadline(device, patience);
    while (true) {
      boolean lastLook = deadline.expired();
      try {
        return test.apply(look(device));
      } catch (Failure failure) {
        if (!FailureResults.mayPass(failure)) {
          throw failure;
        }
        if (lastLook) {
          throw FailureResults.isAboutElement(failure) ? timedOut(failure, patience) : failure;
        }
      }
      pause(deadline);
    }
  }

  private static Failure timedOut(Failure failure, Patience patience) {
    String what = failure.what().replaceFirst("\\.$", "");
    return Failure.of(
        new Row(failure.row()), what + " (timeout " + patience.limit().toMillis() + " ms).");
  }

  static void pause(Deadline deadline) {
    try {
      deadline.sleep(POLL);
    } catch (InterruptedException e) {
      throw Failure.from(e);
    }
  }
}
