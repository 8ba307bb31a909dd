package dev.truetap.flow.internal.drive;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Selector.Field;
import dev.truetap.Snapshot;
import dev.truetap.TruetapException;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.Condition;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.flow.internal.model.Patience;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.element.Nearest;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
  private final FrontApp front;
  private final PermissionPrompts prompts;
  private long lastInteraction = System.nanoTime();
  private Duration unsettled = Duration.ZERO;
  private boolean runnerAnswered;

  /** Whether the last look read the same screen twice in a row. */
  private boolean seenTwice;

  /** Whether a permission prompt has been answered during the present look. */
  private boolean answered;

  /** The latest read since the last mutation. */
  private @Nullable ElementTree latest;

  /** The read just before the last mutation. */
  private @Nullable ElementTree beforeTouch;

  ScreenReader(Clipboard clipboard, FrontApp front, PermissionPrompts prompts) {
    this.clipboard = clipboard;
    this.front = front;
    this.prompts = prompts;
  }

  /** Notes a mutation, after which the next look waits up to {@code settle} for calm. */
  void touched(Duration settle) {
    lastInteraction = System.nanoTime();
    unsettled = settle;
    beforeTouch = latest;
    latest = null;
  }

  /** Starts the runner if need be, so that its start is not taken from the time of a step. */
  void awaitRunner(ExecutorDevice device) {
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
  ElementTree look(ExecutorDevice device) {
    Duration limit = unsettled;
    Deadline deadline = Deadline.after(limit);
    unsettled = Duration.ZERO;
    ElementTree tree = latest == null || limit.isZero() ? read(device) : latest;
    seenTwice = false;
    for (boolean again = !limit.isZero(); again; again = !seenTwice && !deadline.expired()) {
      ElementTree before = tree;
      tree = read(device);
      seenTwice = tree.snapshot().equals(before.snapshot());
      if (!seenTwice) {
        pause(deadline);
      }
    }
    return tree;
  }

  /**
   * Waits for calm if a mutation has been made since the last wait. A failed look changes nothing.
   */
  void awaitCalm(ExecutorDevice device) {
    try {
      if (!unsettled.isZero()) {
        look(device);
      }
    } catch (Failure failure) {
      if (!FailureResults.mayPass(failure)) {
        throw failure;
      }
    }
  }

  /**
   * The latest read since the last mutation, or else a new one. The screen may still be moving, so
   * only a second read that agrees with it may be acted on.
   */
  Optional<ElementTree> glimpse(ExecutorDevice device) {
    awaitRunner(device);
    try {
      return Optional.of(latest == null ? read(device) : latest);
    } catch (Failure failure) {
      if (!FailureResults.mayPass(failure)) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  /** The last screen that was read with the app on it, before or after the last mutation. */
  Optional<Snapshot> lastSeen() {
    return Stream.of(latest, beforeTouch)
        .filter(tree -> tree != null && tree != NO_APP)
        .findFirst()
        .map(ElementTree::snapshot);
  }

  /** The device, set to the app that the last look read. */
  ExecutorDevice lastRead(ExecutorDevice device) {
    return front.lastFound(device);
  }

  private ElementTree read(ExecutorDevice device) {
    try {
      latest = new ElementTree(front.find(device).snapshot());
    } catch (TruetapException e) {
      if (!e.code().equals("APP_NOT_RUNNING")) {
        throw e;
      }
      latest = NO_APP;
    }
    return latest;
  }

  Optional<Node> find(ElementTree tree, FlowSelector selector) {
    return new SelectorMatcher(tree, clipboard).find(selector, SelectorMatcher.LIMIT);
  }

  /** The element that the selector picks in this tree. Its absence is a {@link Failure}. */
  Node require(ElementTree tree, FlowSelector selector) {
    return find(tree, selector)
        .orElseThrow(
            () -> {
              Failure absent = absent(selector, tree);
              return absent.is(Row.ELEMENT_NOT_FOUND)
                  ? Failure.of(Row.ELEMENT_NOT_FOUND, absent.what() + nearest(selector, tree))
                  : absent;
            });
  }

  /** Waits for an element. */
  Node await(ExecutorDevice device, FlowSelector selector, Patience patience) {
    return poll(device, patience, tree -> require(tree, selector));
  }

  /**
   * Waits until there is something to touch: the element, at rest, or without a selector the app. A
   * touch would launch an app that has crashed, and land on whatever that shows.
   *
   * @param promptToo whether the touch may go to a system prompt
   */
  ElementTree awaitTarget(
      ExecutorDevice device,
      @Nullable FlowSelector selector,
      Patience patience,
      boolean promptToo) {
    UnaryOperator<ElementTree> ready =
        tree -> {
          if (selector != null) {
            require(tree, selector);
          } else if (tree == NO_APP) {
            throw notYet("The app is not running; launchApp starts it.");
          } else if (answersPrompt(device, tree)) {
            throw notYet("A permission prompt was in the way.");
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
  void awaitFocus(ExecutorDevice device) {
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

  /**
   * Whether one read settles an assertion, with no wait for calm. It does if the assertion holds
   * there, and either the last mutation has made it true or the screen has stayed as it was.
   */
  boolean holdsAtOnce(ExecutorDevice device, Condition condition) {
    ElementTree before = beforeTouch;
    if (before == null || unsettled.isZero() || condition.never() || condition.truth() != null) {
      return false;
    }
    latest = null;
    return glimpse(device)
        .filter(now -> holds(condition, now))
        .filter(now -> now.snapshot().equals(before.snapshot()) || !holds(condition, before))
        .isPresent();
  }

  private boolean holds(Condition condition, ElementTree tree) {
    try {
      check(condition, tree);
      return true;
    } catch (Failure failure) {
      if (!FailureResults.isAboutElement(failure)) {
        throw failure;
      }
      return false;
    }
  }

  /** Waits for a condition, and returns why it does not hold if it never does. */
  Optional<String> objection(ExecutorDevice device, Condition condition, Patience patience) {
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
    FlowSelector wanted = condition.visible();
    if (wanted != null) {
      require(tree, wanted);
    }
    FlowSelector unwanted = condition.notVisible();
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
  Failure absent(FlowSelector selector, ElementTree tree) {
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

  /** The labels or ids that are most like the ones asked for, as a sentence after a space. */
  String nearest(FlowSelector selector, ElementTree tree) {
    if (tree == NO_APP) {
      return "";
    }
    if (selector.text() != null) {
      return Nearest.sentence(Field.TEXT, selector.text().value(clipboard), tree);
    }
    return selector.id() == null
        ? ""
        : Nearest.sentence(Field.ID, selector.id().value(clipboard), tree);
  }

  private static Failure notYet(String why) {
    return Failure.of(Row.ELEMENT_EXPECTATION_FAILED, why);
  }

  /** When a wait that begins now is over. */
  Deadline deadline(ExecutorDevice device, Patience patience) {
    awaitRunner(device);
    Duration since =
        patience.sinceInteraction()
            ? Duration.ofNanos(System.nanoTime() - lastInteraction)
            : Duration.ZERO;
    return Deadline.after(patience.limit().minus(since));
  }

  /** Looks until the test throws no failure: at least once, and once more when the time is up. */
  private <T> T poll(ExecutorDevice device, Patience patience, Function<ElementTree, T> test) {
    Deadline deadline = deadline(device, patience);
    while (true) {
      boolean lastLook = deadline.expired();
      try {
        return test.apply(look(device));
      } catch (Failure failure) {
        if (!FailureResults.mayPass(failure)) {
          throw failure;
        }
        // A prompt is answered only for a step that has no use for it.
        if (failure.is(Row.ELEMENT_APP_HIDDEN) && latest != null) {
          answersPrompt(device, latest);
        }
        // The time that the answer took is not the step's, and the app is yet to be seen.
        if (answered) {
          answered = false;
          deadline = deadline(device, patience);
        } else if (lastLook) {
          throw FailureResults.isAboutElement(failure) ? timedOut(failure, patience) : failure;
        }
      }
      pause(deadline);
    }
  }

  private boolean answersPrompt(ExecutorDevice device, ElementTree tree) {
    answered = prompts.answer(lastRead(device), tree);
    if (answered) {
      touched(SETTLE);
      beforeTouch = null;
    }
    return answered;
  }

  /** The limit goes at the end of the first sentence, before the list of what is near. */
  private static Failure timedOut(Failure failure, Patience patience) {
    String[] halves = failure.what().split("(?= Nearest: | Nothing on the screen)", 2);
    return Failure.of(
        new Row(failure.row()),
        halves[0].replaceFirst("\\.$", "")
            + " (timeout "
            + patience.limit().toMillis()
            + " ms)."
            + (halves.length > 1 ? halves[1] : ""));
  }

  /** Lets time pass that no later wait is charged for. */
  Result waitOut(Duration time) {
    Deadline deadline = Deadline.after(time);
    while (!deadline.expired()) {
      pause(deadline);
    }
    lastInteraction = System.nanoTime();
    return Result.PASSED;
  }

  static void pause(Deadline deadline) {
    try {
      deadline.sleep(POLL);
    } catch (InterruptedException e) {
      throw Failure.from(e);
    }
  }
}
