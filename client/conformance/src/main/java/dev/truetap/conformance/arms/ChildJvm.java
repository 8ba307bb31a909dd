package dev.truetap.conformance.arms;

import dev.truetap.conformance.Harness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A child JVM on our own class path, whose output goes to files. */
public final class ChildJvm {
  /** How a process that met SIGKILL is reported. */
  static final int KILLED = 128 + 9;

  private final Process process;
  private final Path out;
  private final Path err;

  ChildJvm(Path files, Path home, Class<?> main, List<String> arguments) throws IOException {
    out = Path.of(files + ".out");
    err = Path.of(files + ".err");
    List<String> command = Harness.java(main);
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("TRUETAP_"));
    builder.environment().put("TRUETAP_HOME", home.toString());
    process = builder.start();
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Waits for its end, and returns its exit status. */
  public int exit() throws InterruptedException {
    if (!process.waitFor(Harness.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      throw new AssertionError("The process that writes " + out + " did not end.");
    }
    return process.exitValue();
  }

  /** What it has printed so far. */
  public String stdout() throws IOException {
    return Files.readString(out);
  }

  public String stderr() throws IOException {
    return Files.readString(err);
  }

  /** Lets a caller that waits at its gate go on. */
  void release() throws IOException {
    process.getOutputStream().close();
  }
}
