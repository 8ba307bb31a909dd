package dev.truetap.flow.internal.drive;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/** Whether two screenshots show the same: as in Maestro, up to 0.5% may differ. */
final class ScreenshotComparison {
  private static final double TOLERANCE = 0.005;

  private ScreenshotComparison() {}

  static boolean alike(byte[] first, byte[] second) throws IOException {
    if (Arrays.equals(first, second)) {
      return true;
    }
    BufferedImage a = decode(first);
    BufferedImage b = decode(second);
    if (a == null || b == null || a.getWidth() != b.getWidth() || a.getHeight() != b.getHeight()) {
      return false;
    }
    int[] before = pixels(a);
    int[] after = pixels(b);
    return IntStream.range(0, before.length).filter(i -> before[i] != after[i]).count()
        <= TOLERANCE * before.length;
  }

  private static @Nullable BufferedImage decode(byte[] png) throws IOException {
    return ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
  }

  private static int[] pixels(BufferedImage image) {
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }
}
