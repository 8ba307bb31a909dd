package dev.truetap.flow.internal.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Node;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.TruetapException;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.Outcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The actions that only read the screen. */
record ReadActions(
    ScreenReader screen, StoredClipboard clipboard, FlowFolder folder, Redactor redactor) {
  private static final int MAX_NAME = 60;

  Result enter(Device device, Task task, Action.Enter enter) throws IOException {
    if (screen.objection(device, enter.condition(), enter.patience()).isPresent()) {
      return Result.of(Outcome.SKIPPED, Dispatched.NO, null);
    }
    if (enter.openEnded() && task.round() >= Action.MAX_OPEN_ROUNDS) {
      return Result.failed(
          "The condition still holds after " + Action.MAX_OPEN_ROUNDS + " rounds.");
    }
    if (enter.keepsClipboard() && task.round() == 0) {
      clipboard.write(task.step().id(), clipboard.read(Clipboard.LATEST));
    }
    return Result.PASSED;
  }

  Result await(Device device, Action.Await await) {
    return screen
        .objection(device, await.condition(), await.patience())
        .map(Result::failed)
        .orElse(Result.PASSED);
  }

  Result awaitStill(Device device, Duration limit) throws IOException {
    screen.awaitRunner(device);
    Deadline deadline = Deadline.after(limit);
    byte[] before = device.screenshot();
    while (!deadline.expired()) {
      ScreenReader.pause(deadline);
      byte[] now = device.screenshot();
      if (ScreenshotComparison.alike(before, now)) {
        return Result.PASSED;
      }
      before = now;
    }
    return Result.of(
        Outcome.PASSED, Dispatched.NO, "The screen was still moving when the time was up.");
  }

  /** The name is reduced to one harmless word, so no flow can write outside its own folder. */
  Result screenshot(Device device, Task task, String name) throws IOException {
    String word =
        redactor
            .apply(name)
            .replaceFirst("(?i)\\.png$", "")
            .replaceAll("[^A-Za-z0-9_]+", "-")
            .replaceAll("^-|-$", "");
    String stem = word.isEmpty() ? "screen" : word.substring(Math.max(0, word.length() - MAX_NAME));
    Path file = folder.screenshots().resolve(stem + ".png");
    if (Files.exists(file)) {
      file = file.resolveSibling(stem + "." + task.attempt() + ".png");
    }
    PrivateFiles.replace(file, device.screenshot());
    return Result.of(
        Outcome.PASSED, Dispatched.NO, "Saved as " + folder.path().relativize(file) + ".");
  }

  Result copy(Device device, Action.Copy copy) throws IOException {
    Node node = screen.await(device, copy.selector(), copy.patience());
    Optional<String> text =
        Stream.of(node.value(), node.placeholder(), node.label())
            .flatMap(Stream::ofNullable)
            .filter(any -> !any.isEmpty())
            .findFirst();
    if (text.isEmpty()) {
      return Result.failed("The element " + copy.selector() + " has no text to copy.");
    }
    clipboard.write(Clipboard.LATEST, text.get());
    return Result.PASSED;
  }

  /** Saves what can be had without bringing the app to the front. A gap here fails nothing. */
  void capture(Device device, int attempt) {
    try {
      PrivateFiles.replace(folder.screenshot(attempt), device.screenshot());
      Snapshot snapshot = device.snapshot(SnapshotOptions.ALL.withObserveOnly());
      PrivateFiles.replace(folder.tree(attempt), TreeText.of(snapshot, redactor).getBytes(UTF_8));
    } catch (IOException | TruetapException e) {
      LoggerFactory.getLogger(ReadActions.class)
          .debug("The screen was not saved: {}", redactor.apply(e.toString()));
    }
  }
}
