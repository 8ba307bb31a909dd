package dev.truetap.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileLinesTest {
  private static final int MIB = 1 << 20;
  @TempDir Path folder;

  private List<String> read(String text, int from) throws IOException {
    List<String> lines = new ArrayList<>();
    try (FileLines in = new FileLines(Files.writeString(folder.resolve("f"), text), from, MIB)) {
      for (FileLines.Line line = in.next(); line != null; line = in.next()) {
        lines.add(new String(line.bytes(), UTF_8) + (line.ended() ? "\n" : ""));
        assertThat(text.substring((int) line.offset(), (int) line.end()))
            .isEqualTo(lines.get(line.number() - 1));
      }
    }
    return lines;
  }

  @Test
  void linesComeBackWholeWhereverTheBlocksEnd() throws IOException {
    Random random = new Random(1);
    int[] lengths = {0, 0, 1, 7, 65_534, 65_535, 65_536, 65_537, 131_072};
    for (int round = 0; round < 60; round++) {
      List<String> lines = new ArrayList<>();
      for (int i = random.nextInt(5); i > 0; i--) {
        lines.add(String.valueOf(i).repeat(lengths[random.nextInt(lengths.length)]) + "\n");
      }
      if (random.nextBoolean()) {
        lines.add("z".repeat(1 + lengths[random.nextInt(lengths.length)]));
      }
      assertThat(read(String.join("", lines), 0)).isEqualTo(lines);
    }
    assertThat(read("a\nb\n", 2)).containsExactly("b\n");
    assertThat(read("a\n", 9)).isEmpty();
  }

  @Test
  void theLimitsOfALineAndOfAFileAreExact() throws IOException {
    String longest = "x".repeat(MIB);
    assertThat(read("\n" + longest + "\n", 0)).hasSize(2);
    assertThatThrownBy(() -> read("\n" + longest + "x", 0))
        .hasMessage("line 2 is longer than 1 MiB");

    assertThat(PrivateFiles.read(Files.writeString(folder.resolve("f"), longest), MIB)).isPresent();
    Path over = Files.writeString(folder.resolve("f"), longest + "x");
    assertThatThrownBy(() -> PrivateFiles.read(over, MIB)).hasMessage("f is larger than 1 MiB");
    assertThatThrownBy(() -> PrivateFiles.read(Path.of("/dev/zero"), MIB))
        .hasMessage("zero is larger than 1 MiB");
  }
}
