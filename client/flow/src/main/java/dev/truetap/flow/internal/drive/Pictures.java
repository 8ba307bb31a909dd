package dev.truetap.flow.internal.drive;

import dev.truetap.Rect;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Reads, crops and compares pictures, with Maestro's tolerances. */
final class Pictures {
  /** Two colours differ if they are further apart than this share of black from white. */
  static final double VISIBLE_DIFFERENCE = 0.1;

  /** The share of its pixels that may change in a screen that counts as still. */
  private static final double STILL = 0.005;

  private static final int MAX_BYTES = 64 << 20;
  private static final int MAX_PIXELS = 25_000_000;
  private static final int MARK = 0xe0102a;

  private Pictures() {}

  /** Whether two screenshots show a screen that is still. */
  static boolean alike(byte[] first, byte[] second) {
    if (Arrays.equals(first, second)) {
      return true;
    }
    BufferedImage after = decode(second, "The screenshot");
    return differing(decode(first, "The screenshot"), after, 0)
        .filter(pixels -> share(pixels, after) <= STILL)
        .isPresent();
  }

  static BufferedImage read(Path file) {
    String what = "The reference " + file.getFileName();
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new StepFailure(what + " is larger than 64 MiB.");
      }
      return decode(Files.readAllBytes(file), what);
    } catch (IOException e) {
      throw new StepFailure(what + " cannot be read: " + e + ".");
    }
  }

  /** Looks at the size first, since a small file can stand for a huge picture. */
  static BufferedImage decode(byte[] bytes, String what) {
    try (MemoryCacheImageInputStream in =
        new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw new StepFailure(what + " is not a PNG, JPEG, GIF, BMP or TIFF picture.");
      }
      ImageReader reader = readers.next();
      reader.setInput(in);
      if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS) {
        throw new StepFailure(what + " has more than 25 million pixels.");
      }
      return reader.read(0);
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new StepFailure(what + " is damaged: " + e.getMessage() + ".");
    }
  }

  static byte[] png(BufferedImage image) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    }
    return bytes.toByteArray();
  }

  /** The part of a screenshot of {@code display} that shows {@code frame}. Both are in points. */
  static BufferedImage crop(BufferedImage screenshot, Rect display, Rect frame) {
    double scale = screenshot.getWidth() / display.width();
    if (Math.abs(scale * display.height() - screenshot.getHeight()) > scale + 1) {
      throw new StepFailure(
          "The screenshot does not have the shape of the app's screen, so it cannot be cropped.");
    }
    Rectangle part =
        new Rectangle(
                (int) Math.round(scale * (frame.x() - display.x())),
                (int) Math.round(scale * (frame.y() - display.y())),
                (int) Math.round(scale * frame.width()),
                (int) Math.round(scale * frame.height()))
            .intersection(new Rectangle(screenshot.getWidth(), screenshot.getHeight()));
    if (part.isEmpty()) {
      throw new StepFailure("The element to crop on has no area on the screen.");
    }
    return screenshot.getSubimage(part.x, part.y, part.width, part.height);
  }

  /** The pixels that differ, counted row by row. Empty if the pictures differ in size. */
  static Optional<BitSet> differing(BufferedImage a, BufferedImage b, double tolerance) {
    int width = a.getWidth();
    if (width != b.getWidth() || a.getHeight() != b.getHeight()) {
      return Optional.empty();
    }
    double limit = 3 * Math.pow(255 * tolerance, 2);
    BitSet pixels = new BitSet();
    for (int y = 0; y < a.getHeight(); y++) {
      int[] first = a.getRGB(0, y, width, 1, null, 0, width);
      int[] second = b.getRGB(0, y, width, 1, null, 0, width);
      for (int x = 0; x < width; x++) {
        pixels.set(y * width + x, squaredDistance(first[x], second[x]) > limit);
      }
    }
    return Optional.of(pixels);
  }

  private static int squaredDistance(int first, int second) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int difference = ((first >> shift) & 0xff) - ((second >> shift) & 0xff);
      sum += difference * difference;
    }
    return sum;
  }

  static double share(BitSet pixels, BufferedImage of) {
    return (double) pixels.cardinality() / of.getWidth() / of.getHeight();
  }

  /** A pale copy of the picture, with these pixels in red. */
  static BufferedImage marked(BufferedImage image, BitSet pixels) {
    int width = image.getWidth();
    BufferedImage marked = new BufferedImage(width, image.getHeight(), BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < width; x++) {
        int pale = 0xc0c0c0 + ((image.getRGB(x, y) >> 2) & 0x3f3f3f);
        marked.setRGB(x, y, pixels.get(y * width + x) ? MARK : pale);
      }
    }
    return marked;
  }
}
