package dev.truetap.mcp.internal;

import dev.truetap.AppState;
import dev.truetap.Device;
import dev.truetap.Snapshot;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.Elements;
import dev.truetap.internal.element.OutlineDiff;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The screens of one simulator that the agent was shown, which later differences start from. */
final class ScreenViews {
  private static final int KEPT = 16;
  private static final Duration SETTLE_PAUSE = Duration.ofMillis(100);
  private static final Duration SETTLE_LIMIT = Duration.ofSeconds(3);

  /**
   * A screen as the agent gets it.
   *
   * @param view names it, for a later call to ask for the difference from it
   * @param diff whether the text is a difference
   * @param settled false if the screen was still changing; null if that was not waited for
   */
  record Screen(
      String text, boolean truncated, String view, boolean diff, @Nullable Boolean settled) {}

  private record Baseline(String id, boolean interactive, List<OutlineDiff.Line> lines) {}

  /** The newest first. Guarded by this. */
  private final Deque<Baseline> shown = new ArrayDeque<>();

  /** An answer was lost, so nothing tells which of the views the agent has. */
  synchronized void forget() {
    shown.clear();
  }

  /**
   * The screen now.
   *
   * @param since the view to give the difference from, if it was in the same mode
   * @param sinceLast whether to take the last view in this mode, if none is named
   */
  Screen read(
      ExecutorDevice device, boolean interactive, Optional<String> since, boolean sinceLast) {
    Optional<Baseline> before =
        find(
            view ->
                view.interactive() == interactive
                    && since.map(view.id()::equals).orElse(sinceLast));
    Elements.View now = device.run(new ElementOperations.ReadOutline(false, interactive, false));
    return show(now, interactive, before.map(view -> OutlineDiff.between(view.lines(), now)), null);
  }

  /** The screen once it stands still: the difference or the whole, whichever is shorter. */
  Screen afterAction(ExecutorDevice device, Optional<String> since, boolean sinceLast)
      throws InterruptedException {
    Optional<Baseline> before = find(view -> since.map(view.id()::equals).orElse(sinceLast));
    boolean interactive = before.filter(Baseline::interactive).isPresent();
    requireInFront(device);
    Snapshot last = device.snapshot();
    Deadline limit = Deadline.after(SETTLE_LIMIT);
    boolean seemsStill = !isLoading(last);
    while (true) {
      limit.sleep(SETTLE_PAUSE);
      requireInFront(device);
      boolean over = limit.expired();
      // An outline gives out refs, so the frames of an animation are read without one.
      Elements.View view =
          seemsStill || over
              ? device.run(new ElementOperations.ReadOutline(false, interactive, false))
              : null;
      Snapshot now = view == null ? device.snapshot() : view.snapshot();
      seemsStill = now.nodes().equals(last.nodes()) && !isLoading(now);
      if (view != null && (seemsStill || over)) {
        Optional<String> diff =
            before
                .map(earlier -> OutlineDiff.between(earlier.lines(), view))
                .filter(text -> text.length() < view.text().length());
        return show(view, interactive, diff, seemsStill);
      }
      last = now;
    }
  }

  /** A snapshot would bring the app back, and so undo a press of Home or a link to another app. */
  private static void requireInFront(Device device) {
    AppState state = device.appState();
    if (state == AppState.NOT_RUNNING) {
      throw new NoScreenException(
          "The app is not running. If that is unexpected, inspect its crashes and its log.");
    }
    if (state != AppState.RUNNING_FOREGROUND && state != AppState.UNKNOWN) {
      throw new NoScreenException("The app is in the background. A snapshot brings it back.");
    }
  }

  /** The app has no screen to show. */
  static final class NoScreenException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoScreenException(String why) {
      super(why);
    }
  }

  private static boolean isLoading(Snapshot snapshot) {
    return snapshot.nodes().stream().anyMatch(node -> node.type().equals("ActivityIndicator"));
  }

  private synchronized Optional<Baseline> find(Predicate<Baseline> wanted) {
    return shown.stream().filter(wanted).findFirst();
  }

  private synchronized Screen show(
      Elements.View now, boolean interactive, Optional<String> diff, @Nullable Boolean settled) {
    Baseline view = new Baseline("v" + Digests.random(3), interactive, now.lines());
    shown.addFirst(view);
    if (shown.size() > KEPT) {
      shown.removeLast();
    }
    return new Screen(
        diff.orElse(now.text()), now.snapshot().truncated(), view.id(), diff.isPresent(), settled);
  }
}
