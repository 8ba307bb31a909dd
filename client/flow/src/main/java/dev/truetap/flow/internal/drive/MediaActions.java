package dev.truetap.flow.internal.drive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Dispatched;
import dev.truetap.Rect;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.flow.internal.walk.StepOutcome;
import dev.truetap.flow.internal.walk.Task;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.PrivateFiles;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Saves and compares screenshots, and records video. All files go to the flow's own folder. */
final class MediaActions {
  private static final int MAX_NAME = 60;
  private static final Pattern PICTURE =
      Pattern.compile("(?is).*\\.(png|jpe?g|gif|bmp|tiff|wbmp|hei[cf])");

  private final ScreenReader screen;
  private final FlowFolder folder;
  private final Redactor redactor;
  private boolean recording;

  MediaActions(ScreenReader screen, FlowFolder folder, Redactor redactor) {
    this.screen = screen;
    this.folder = folder;
    this.redactor = redactor;
  }

  Result screenshot(ExecutorDevice device, Task task, String name, Action.Aim crop)
      throws IOException {
    Path file = freeFile(folder.screenshots(), name, ".png", task);
    PrivateFiles.replace(file, take(device, crop));
    // The first screenshot of a name keeps that name, and a comparison wants the latest.
    PrivateFiles.replace(latest(name), String.valueOf(file.getFileName()).getBytes(UTF_8));
    return passed("Saved as " + folder.path().relativize(file) + ".");
  }

  private Path latest(String name) {
    return folder.scratch().resolve("screenshot-" + Digests.sha256(withExtension(name)));
  }

  private static String withExtension(String name) {
    return PICTURE.matcher(name).matches() ? name : name + ".png";
  }

  /** The name is reduced to one harmless word, so no flow can write outside its own folder. */
  private Path freeFile(Path in, String name, String extension, Task task) {
    String word =
        redactor
            .apply(name)
            .replaceFirst("(?i)" + Pattern.quote(extension) + "$", "")
            .replaceAll("[^A-Za-z0-9_]+", "-")
            .replaceAll("^-|-$", "");
    String stem = word.isEmpty() ? "screen" : word.substring(Math.max(0, word.length() - MAX_NAME));
    Path file = in.resolve(stem + extension);
    return Files.exists(file) ? in.resolve(stem + "." + task.attempt() + extension) : file;
  }

  private byte[] take(ExecutorDevice device, Action.Aim crop) throws IOException {
    FlowSelector element = crop.selector();
    if (element == null) {
      screen.awaitCalm(device);
      return device.screenshot();
    }
    ElementTree tree = screen.awaitTarget(device, element, crop.patience(), true);
    Rect frame = screen.require(tree, element).rect();
    Rect display = tree.screen().orElseGet(screen.lastRead(device)::viewport);
    return Pictures.png(
        Pictures.crop(Pictures.decode(device.screenshot(), "The screenshot"), display, frame));
  }

  Result compare(ExecutorDevice device, Task task, String name, Action.CompareScreenshot compare)
      throws IOException {
    BufferedImage expected = Pictures.read(reference(name, compare.folder()));
    byte[] png = take(device, compare.crop());
    BufferedImage actual = Pictures.decode(png, "The screenshot");
    Optional<BitSet> differing = Pictures.differing(expected, actual, Pictures.VISIBLE_DIFFERENCE);
    double percent =
        differing.map(pixels -> 100 - 100 * Pictures.share(pixels, actual)).orElse(0.0);
    String agreement =
        BigDecimal.valueOf(percent).setScale(2, RoundingMode.DOWN) + "% of the pixels agree";
    if (differing.isPresent() && percent >= compare.percent()) {
      return passed(agreement + ".");
    }
    List<Path> files = List.copyOf(folder.comparison(task.attempt()).values());
    PrivateFiles.replace(files.get(0), Pictures.png(expected));
    PrivateFiles.replace(files.get(1), png);
    String kept = " The screenshot is kept as " + files.get(1).getFileName() + ".";
    if (differing.isEmpty()) {
      return Result.failed(
          "The reference is %s by %s pixels, and the screenshot %s by %s."
                  .formatted(
                      expected.getWidth(),
                      expected.getHeight(),
                      actual.getWidth(),
                      actual.getHeight())
              + kept);
    }
    PrivateFiles.replace(files.get(2), Pictures.png(Pictures.marked(actual, differing.get())));
    return Result.failed(
        "Only "
            + agreement
            + " with the reference, and "
            + BigDecimal.valueOf(compare.percent()).stripTrailingZeros().toPlainString()
            + "% must."
            + kept);
  }

  /** As in Maestro: beside the flow, then among its own screenshots, then in the working folder. */
  private Path reference(String name, Path besideFlow) throws IOException {
    List<Path> places = new ArrayList<>();
    try {
      places.add(besideFlow.resolve(withExtension(name)));
      PrivateFiles.read(latest(name))
          .ifPresent(taken -> places.add(folder.screenshots().resolve(new String(taken, UTF_8))));
      places.add(Path.of(withExtension(name)));
    } catch (InvalidPathException e) {
      throw new StepFailure("The reference's path cannot be a file's: " + e.getReason() + ".");
    }
    return places.stream()
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                new StepFailure(
                    "There is no reference "
                        + withExtension(name)
                        + " beside the flow, among its screenshots or in the working folder."));
  }

  /** A video changes nothing in the app, so it needs no key, and its failure no review. */
  Result startRecording(ExecutorDevice device, Task task, String name) throws IOException {
    screen.awaitRunner(device);
    Result earlier = stopRecording(device);
    if (earlier.outcome() != StepOutcome.PASSED) {
      return earlier;
    }
    Path file = freeFile(PrivateFiles.folder(folder.recordings()), name, ".mp4", task);
    try {
      device.startVideo(file.toAbsolutePath());
    } catch (Failure failure) {
      return Result.failed(failure.what());
    }
    recording = true;
    return passed("Recording to " + folder.path().relativize(file) + ".");
  }

  Result stopRecording(ExecutorDevice device) {
    if (!recording) {
      return passed("Nothing is being recorded.");
    }
    recording = false;
    try {
      device.stopVideo();
      return Result.PASSED;
    } catch (Failure failure) {
      return Result.failed(failure.what());
    }
  }

  private static Result passed(String note) {
    return Result.of(StepOutcome.PASSED, Dispatched.NO, note);
  }
}
