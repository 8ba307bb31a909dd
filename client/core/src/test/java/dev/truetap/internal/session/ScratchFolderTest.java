package dev.truetap.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.rig.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
  @TempDir Path parent;

  /** A run for the test to kill. It prints its folder and its simulator once its runner is up. */
  public static void main(String[] arguments) throws IOException {
    Path folder = ScratchFolder.createIn(Path.of(arguments[0])).path();
    StubSimulator stub = StubSimulator.in(folder.resolve("stub"));
    Truetap.builder().home(folder.resolve("home")).target(stub.target()).open().uptime();
    System.out.println(folder + "\n" + stub.udid());
    System.in.read();
  }

  @Test
  void theNextRunEndsTheRunnerOfAKilledOneAndSparesAllElse() throws Exception {
    Path foreign = Files.createDirectory(parent.resolve("truetap-scratch-by-hand"));
    Process run =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                parent.toString())
            .start();
    BufferedReader said = run.inputReader();
    Path folder = Path.of(said.readLine());
    String udid = said.readLine();

    try (ScratchFolder alongside = ScratchFolder.createIn(parent)) {
      run.destroyForcibly().waitFor();
      assertThat(folder).exists();
      assertThat(Programs.mentioning(udid)).isNotEmpty();

      ScratchFolder.createIn(parent).close();

      Programs.soon().until(() -> Programs.mentioning(udid).isEmpty());
      assertThat(parent.toFile().listFiles())
          .containsExactlyInAnyOrder(foreign.toFile(), alongside.path().toFile());
    }
  }
}
