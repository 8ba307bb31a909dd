package dev.truetap.flow.internal.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Dispatched;
import dev.truetap.Node;
import dev.truetap.SnapshotOptions;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.expr.Clipboard;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The actions that only read the screen. */
record ReadActions(
    ScreenReader screen, StoredClipboard clipboard, FlowFolder folder, Redactor redactor) {

  Result enter(ExecutorDevice device, Task task, Action.Enter enter) throws IOException {
    if (screen.objection(device, enter.condition(), enter.patience()).isPresent()) {
      return Result.of(StepOutcome.SKIPPED, Dispatched.NO, null);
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

  Result await(ExecutorDevice device, Action.Await await) {
    return screen
        .objection(device, await.condition(), await.patience())
        .map(Result::failed)
        .orElse(Result.PASSED);
  }

  Result awaitStill(ExecutorDevice device, Duration limit) {
    screen.awaitRunner(device);
    Deadline deadline = Deadline.after(limit);
    byte[] before = device.screenshot();
    while (!deadline.expired()) {
      ScreenReader.pause(deadline);
      byte[] now = device.screenshot();
      if (Pictures.alike(before, now)) {
        return Result.PASSED;
      }
      before = now;
    }
    return Result.of(
        StepOutcome.PASSED, Dispatched.NO, "The screen was still moving when the time was up.");
  }

  Result copy(ExecutorDevice device, Action.Copy copy) throws IOException {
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
  void capture(ExecutorDevice device, int attempt) {
    save(folder.screenshot(attempt), device::screenshot);
    Callable<byte[]> now =
        () ->
            TreeText.of(
                    screen.lastRead(device).snapshot(SnapshotOptions.ALL.withObserveOnly()),
                    redactor)
                .getBytes(UTF_8);
    if (!save(folder.tree(attempt), now)) {
      String heading = "The screen could not be read. This is how it was last seen:\n";
      screen
          .lastSeen()
          .ifPresent(
              seen ->
                  save(
                      folder.tree(attempt),
                      () -> (heading + TreeText.of(seen, redactor)).getBytes(UTF_8)));
    }
  }

  /**
   * A file that is there already stays: it shows the step's own moment, and a resume a later one.
   */
  private boolean save(Path file, Callable<byte[]> content) {
    try {
      if (!Files.exists(file)) {
        PrivateFiles.replace(file, content.call());
      }
      return true;
    } catch (Exception e) {
      LoggerFactory.getLogger(ReadActions.class)
          .debug("The screen was not saved: {}", redactor.apply(e.toString()));
      return false;
    }
  }
}
