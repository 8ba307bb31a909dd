package dev.truetap.conformance.arms;

import dev.truetap.conformance.Harness;
import dev.truetap.conformance.oracle.Claim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A child JVM on our own class path, whose output goes to files. */
public final class ChildJvm {
  /** How a process that met SIGKILL is reported. */
  static final int KILLED = 128 + 9;

  static final int TERMINATED = 128 + 15;

  private final Process process;
  private final Path out;
  private final Path err;

  ChildJvm(Path files, Path home, Class<?> main, List<String> arguments, String... options)
      throws IOException {
    out = Path.of(files + ".out");
    err = Path.of(files + ".err");
    List<String> command = Harness.java(main, options);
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

  /** Waits for the end of the command line, and returns what its exit status claims. */
  Claim claim() throws InterruptedException {
    int exit = exit();
    Claim.Verdict verdict =
        switch (exit) {
          case 0 -> Claim.Verdict.SUCCESS;
          case 2, 3 -> Claim.Verdict.NO;
          case 4 -> Claim.Verdict.YES;
          default -> Claim.Verdict.UNKNOWN;
        };
    return new Claim(verdict, 0, "exit " + exit);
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
