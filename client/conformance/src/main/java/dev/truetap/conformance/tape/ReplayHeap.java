package dev.truetap.conformance.tape;

import dev.truetap.Device;
import dev.truetap.Truetap;
import dev.truetap.conformance.Harness;
import dev.truetap.internal.process.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A tape of screenshots under the real {@code truetap replay}, in a JVM with a small heap.
 *
 * @param error what went wrong; null if every screenshot came back as recorded
 */
record ReplayHeap(int screenshots, long tapeMegabytes, int heapMegabytes, @Nullable String error) {
  static ReplayHeap measure(Path folder, int screenshots, int bytesEach, int heapMegabytes)
      throws IOException {
    AtomicInteger taken = new AtomicInteger();
    Path tape =
        ProxiedDevice.record(
            folder.resolve("screenshots.tape"),
            device -> ScreenshotViewer.view(device, screenshots, bytesEach),
            (command, data) -> {
              if (command.equals("screenshot")) {
                byte[] image = ScreenshotViewer.image(taken.getAndIncrement(), bytesEach);
                data.put("imageBase64", Base64.getEncoder().encodeToString(image));
              }
            });
    String heap = "-Xmx" + heapMegabytes + "m";
    List<String> command = Harness.java(dev.truetap.cli.Main.class, heap);
    command.addAll(List.of("replay", tape.toString(), "--"));
    command.addAll(Harness.java(ScreenshotViewer.class, heap));
    command.addAll(List.of(String.valueOf(screenshots), String.valueOf(bytesEach)));
    Child.Result result =
        Child.run(
            command,
            new byte[0],
            Duration.ofMinutes(20),
            folder,
            Map.of("TRUETAP_HOME", folder.resolve("home").toString()));
    long megabytes = Files.size(tape) >> 20;
    Files.delete(tape);
    boolean whole =
        result instanceof Child.Exited exited
            && exited.status() == 0
            && exited.stderr().contains("Replayed " + screenshots + " commands");
    return new ReplayHeap(screenshots, megabytes, heapMegabytes, whole ? null : result.toString());
  }

  /** A program that takes screenshots, and fails unless each is the one that it expects. */
  public static final class ScreenshotViewer {
    private static final byte[] PNG = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

    private ScreenshotViewer() {}

    /** Takes the number of screenshots and the size of each; the target is the environment's. */
    public static void main(String[] args) {
      try (Device device = Truetap.builder().open()) {
        view(device, Integer.parseInt(args[0]), Integer.parseInt(args[1]));
      }
    }

    static void view(Device device, int count, int bytes) {
      for (int i = 0; i < count; i++) {
        if (!Arrays.equals(device.screenshot(), image(i, bytes))) {
          throw new IllegalStateException("Screenshot " + i + " is not the recorded one");
        }
      }
    }

    /** Noise behind a PNG's signature, different for each number. */
    static byte[] image(int number, int bytes) {
      byte[] image = new byte[bytes];
      new SplittableRandom(number).nextBytes(image);
      System.arraycopy(PNG, 0, image, 0, PNG.length);
      return image;
    }
  }
}
