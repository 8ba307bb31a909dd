package dev.truetap.flow.internal.drive;

import dev.truetap.AppState;
import dev.truetap.InstalledApp;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which app a step reads and touches. That is the one that was launched last, until the flow
 * leaves it by the home button or a link: then it is whichever is in front. The runner brings
 * forward any app that it is told, so the others are only asked for their state.
 */
final class FrontApp {
  private static final String HOME_SCREEN = "com.apple.springboard";
  private static final String SAFARI = "com.apple.mobilesafari";

  /** How long Safari gets to come forward after a web link, which may belong to an app instead. */
  private static final Duration WAIT_FOR_SAFARI = Duration.ofMillis(1500);

  /** A way out of the app. Each has a file, so that a resume knows of it. */
  enum Exit {
    HOME,
    LINK
  }

  private final Path scratch;
  private final Set<Exit> exits = EnumSet.noneOf(Exit.class);

  /** What was in front at the last look; null for the app that was launched last. */
  private @Nullable String other;

  private boolean touchedSinceSearch = true;

  FrontApp(Path scratch) {
    this.scratch = scratch;
    Stream.of(Exit.values()).filter(exit -> Files.exists(file(exit))).forEach(exits::add);
  }

  private Path file(Exit exit) {
    return scratch.resolve("left-by-" + exit.name().toLowerCase(Locale.ROOT));
  }

  /** Notes that the flow is about to leave its app. It does no harm if it then stays. */
  void leaving(Exit exit) throws IOException {
    PrivateFiles.replace(file(exit), new byte[0]);
    exits.add(exit);
  }

  /**
   * Notes a mutation. A launch, or a touch in the launched app, shows that the flow is back there,
   * so a later crash reads as one, and no touch lands on the home screen instead.
   */
  void after(Action action) {
    touchedSinceSearch = true;
    boolean touch =
        action instanceof Action.Tap
            || action instanceof Action.Swipe
            || action instanceof Action.Type;
    if (action instanceof Action.Launch || (touch && other == null)) {
      // A file that stays behind only makes a resume ask what is in front.
      exits.forEach(exit -> file(exit).toFile().delete());
      exits.clear();
      other = null;
    }
  }

  /**
   * Gives Safari a moment to come forward, since a look at the app would put that back in front.
   */
  void awaitSafari(ExecutorDevice device) {
    Deadline deadline = Deadline.after(WAIT_FOR_SAFARI);
    try {
      while (!isInFront(device.withApp(SAFARI)) && !deadline.expired()) {
        ScreenReader.pause(deadline);
      }
    } catch (Failure leftToTheNextStep) {
      // The link has been opened, whatever this look met.
    }
  }

  /** The device, set to the app that a look should read now. */
  ExecutorDevice find(ExecutorDevice launched) {
    other = exits.isEmpty() || isInFront(launched) ? null : search(launched);
    return lastFound(launched);
  }

  /** The device, set to the app that the last look read. */
  ExecutorDevice lastFound(ExecutorDevice launched) {
    return other == null ? launched : launched.withApp(other);
  }

  /** The home screen is not asked: iOS counts it as in front even behind an app. */
  private @Nullable String search(ExecutorDevice device) {
    Set<String> candidates = new LinkedHashSet<>(List.of(other == null ? SAFARI : other, SAFARI));
    Optional<String> front = firstInFront(device, candidates);
    if (front.isEmpty() && touchedSinceSearch && device.executor().hasSimctl()) {
      front = firstInFront(device, device.apps().stream().map(InstalledApp::bundleId).toList());
    }
    touchedSinceSearch = false;
    return front.orElse(exits.contains(Exit.HOME) ? HOME_SCREEN : null);
  }

  private static Optional<String> firstInFront(ExecutorDevice device, Collection<String> apps) {
    return apps.stream()
        .filter(app -> !app.equals(HOME_SCREEN) && isInFront(device.withApp(app)))
        .findFirst();
  }

  private static boolean isInFront(ExecutorDevice device) {
    return device.appState() == AppState.RUNNING_FOREGROUND;
  }
}
