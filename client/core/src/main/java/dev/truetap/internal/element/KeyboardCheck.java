package dev.truetap.internal.element;

import dev.truetap.Node;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.wire.Replies;
import dev.truetap.internal.wire.Requests;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * Looks whether keys can reach the app. The runner does not: it says ok for text that went nowhere,
 * and lets XCTest answer a system prompt. Only what a look shows is refused, so a look that fails
 * or is incomplete stops nothing.
 */
public final class KeyboardCheck {
  /** How long a keyboard gets to slide in, or an alert that was answered to fade. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final Duration POLL = Duration.ofMillis(100);

  private final Call call;
  private final Requests requests;

  public KeyboardCheck(Call call, Requests requests) {
    this.call = call;
    this.requests = requests;
  }

  /** The screen, unless the runner could not describe it or a tape in replay lacks it. */
  public Optional<ElementTree> look() throws InterruptedException {
    try {
      return call.sendOptional(requests.snapshot(SnapshotOptions.ALL))
          .map(reply -> new ElementTree(call.saw(Replies.snapshot(reply))));
    } catch (Failure failure) {
      // Trouble with the session, the deadline or the way to the runner would stop the keys too.
      if (failure.row().startsWith("ios-runner.reply.") || failure.row().contains(".read-only-")) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** Waits briefly for a look that shows no obstacle and returns it, or throws the obstacle. */
  public Optional<ElementTree> await(Function<ElementTree, Optional<Failure>> obstacle)
      throws InterruptedException {
    Deadline until = Deadline.after(call.clock(), PATIENCE);
    while (true) {
      Optional<ElementTree> tree = look();
      Optional<Failure> found = tree.flatMap(obstacle);
      if (found.isEmpty()) {
        return tree;
      }
      if (until.expired() || call.observer().endsWait() || !call.pause(POLL)) {
        throw found.get();
      }
    }
  }

  /** A system prompt. A system view with a screen of its own, as for signing in, takes keys. */
  public static Optional<Failure> prompt(ElementTree tree) {
    return tree.screen().isEmpty() ? tree.hiddenApp() : Optional.empty();
  }

  /** A system prompt, or an alert of the app that has no field. */
  public static Optional<Failure> promptOrAlert(ElementTree tree) {
    return prompt(tree).or(() -> alert(tree));
  }

  /** The same, or that there is neither a keyboard nor anything with the focus. */
  public static Optional<Failure> noTextInput(ElementTree tree) {
    boolean nothingFocused =
        isComplete(tree)
            && tree.hiddenApp().isEmpty()
            && tree.keyboard().isEmpty()
            && tree.snapshot().nodes().stream().noneMatch(Node::focused);
    return promptOrAlert(tree)
        .or(() -> nothingFocused ? Optional.of(ElementErrors.noFocus(tree)) : Optional.empty());
  }

  private static Optional<Failure> alert(ElementTree tree) {
    return tree.modal()
        .filter(modal -> modal.type().equals("Alert") || modal.type().equals("Sheet"))
        .filter(modal -> isComplete(tree) && !hasField(tree, modal))
        .map(
            modal ->
                Failure.of(
                    Row.ELEMENT_COVERED,
                    "No key can reach the app while " + Lines.brief(modal) + " shows."));
  }

  private static boolean hasField(ElementTree tree, Node modal) {
    return tree.snapshot().nodes().stream()
        .filter(ElementTypes::isField)
        .anyMatch(field -> tree.holds(tree.position(modal), tree.position(field)));
  }

  private static boolean isComplete(ElementTree tree) {
    Snapshot snapshot = tree.snapshot();
    return !snapshot.truncated() && !snapshot.degraded() && tree.screen().isPresent();
  }
}
