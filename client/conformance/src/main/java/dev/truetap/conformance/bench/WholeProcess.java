package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import dev.truetap.internal.stub.StubFolder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** The archive's commands, each from start to exit, beside an empty Java program. */
record WholeProcess(Path archive) implements Measurement {
  private static final String JAVA_HOME = System.getProperty("java.home");

  /** The empty program. */
  public static final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
  }

  @Override
  public List<Figure> measure(BenchSetup setup) throws Exception {
    if (!Files.isRegularFile(archive)) {
      throw new IOException(archive + " is missing. Build it with: mvn package -DskipTests");
    }
    StubSimulator stub = setup.simulator();
    StubFolder standIns = setup.standIns();
    Shell shell =
        new Shell(Files.createDirectories(setup.folder().resolve("process")), standIns.tools());
    shell.run("tar", "-xzf", archive.toAbsolutePath().toString(), "--strip-components", "1");
    String truetap = shell.folder().resolve("bin/truetap").toString();
    String java = Path.of(JAVA_HOME, "bin", "java").toString();
    String classes = emptyProgramIn(shell.folder().resolve("empty")).toString();
    String x = Integer.toString(BenchSetup.TAP_X);
    String y = Integer.toString(BenchSetup.TAP_Y);
    try {
      // The launcher makes its class archive now. The runner stays up, and is remembered.
      String xctestrun = standIns.xctestrun().toString();
      shell.run(
          truetap,
          "--device",
          stub.udid(),
          "--xctestrun",
          xctestrun,
          "--app",
          BenchSetup.APP,
          "tap",
          x,
          y);
      InterleavedTimer timer = new InterleavedTimer(setup.random());
      AtomicInteger keys = new AtomicInteger();
      Samples tap = timer.time(() -> shell.run(truetap, "tap", x, y));
      Samples withOption = timer.time(() -> shell.run(truetap, "tap", x, y, "--timeout", "45s"));
      Samples keyed =
          timer.time(() -> shell.run(truetap, "tap", x, y, "--key", "k" + keys.incrementAndGet()));
      Samples snapshot =
          timer.time(
              () -> assertThat(shell.run(truetap, "snapshot", "--interactive")).contains("@e"));
      Samples empty = timer.time(() -> shell.run(java, "-cp", classes, Empty.class.getName()));
      int warmUp = setup.size(0, 5);
      int measured = setup.size(1, 40);
      timer.run(warmUp, measured);
      assertThat(stub.count("tap")).as("taps that landed").isEqualTo(1 + 3 * (warmUp + measured));
      return List.of(
          figure("tap", tap, empty),
          figure("tap --key", keyed, empty),
          figure("snapshot --interactive", snapshot, empty),
          Figure.ofMillis(
              "`truetap tap --timeout`, through picocli, median",
              withOption.median(),
              "`truetap tap`",
              tap.median()));
    } finally {
      BenchSetup.kill(stub);
    }
  }

  private static Figure figure(String command, Samples ours, Samples empty) {
    String what = "`truetap " + command + "` as a whole process, median";
    return Figure.ofMillis(what, ours.median(), "an empty Java program", empty.median()).atMost(6);
  }

  /** Alone in a folder, so that it has no jar to open. */
  private static Path emptyProgramIn(Path classes) throws IOException {
    String name = Empty.class.getName().replace('.', '/') + ".class";
    Path file = classes.resolve(name);
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    try (InputStream bytes = Empty.class.getResourceAsStream("/" + name)) {
      Files.copy(bytes, file);
    }
    return classes;
  }

  /** Runs programs with a home of their own, and with the stand-ins in the place of Xcode. */
  record Shell(Path folder, Path tools) {
    /** Returns what the program printed. */
    String run(String... command) throws IOException, InterruptedException {
      Path output = folder.resolve("output.txt");
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(output.toFile());
      Map<String, String> environment = builder.environment();
      environment.keySet().removeIf(name -> name.startsWith("TRUETAP_"));
      environment.put("TRUETAP_HOME", folder.resolve("home").toString());
      environment.put("JAVA_HOME", JAVA_HOME);
      environment.put("PATH", tools + File.pathSeparator + System.getenv("PATH"));
      int status = builder.start().waitFor();
      if (status != 0) {
        throw new IOException(
            String.join(" ", command) + " exited " + status + ": " + Files.readString(output));
      }
      return Files.readString(output);
    }
  }
}
