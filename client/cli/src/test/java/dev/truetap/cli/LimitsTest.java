package dev.truetap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.cli.internal.Cli;
import dev.truetap.cli.internal.Terminal;
import dev.truetap.internal.session.Environment;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input that is far too large, and output that cannot be written. */
class LimitsTest {
  @TempDir static Path home;
  private static CliProcess cli;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    cli = new CliProcess(home);
    cli.call("--stub", "uptime").ok();
  }

  @BeforeEach
  void reset() {
    cli.stub().inject(StubFault.of("clear"), StubFault.of("reset"));
  }

  @AfterAll
  static void stop() {
    cli.close();
  }

  /** Extends a file to 1 GiB, without using the disk. */
  private static String sparse(Path file) throws IOException {
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.setLength(1L << 30);
    }
    return file.toString();
  }

  private static CliProcess.Ran inSmallHeap(String... args) {
    ProcessBuilder builder = cli.process(args);
    builder.command().add(1, "-Xmx48m");
    return CliProcess.finish(builder, "");
  }

  private static CliProcess.Ran withoutStdout(String... args) {
    return withoutStdout(InputStream.nullInputStream(), args);
  }

  private static CliProcess.Ran withoutStdout(InputStream stdin, String... args) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            stdin,
            new PrintStream(new FileOutputStream(new FileDescriptor()), true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false);
    Map<String, String> variables =
        Map.of("TRUETAP_HOME", home.toString(), "PATH", System.getenv("PATH"));
    int exit = new Cli(new Environment(variables), terminal).run(List.of(args));
    return new CliProcess.Ran(exit, "", err.toString(UTF_8));
  }

  private static long taps() {
    return cli.stub().effects().stream().filter(effect -> effect.kind().equals("tap")).count();
  }

  @Test
  void aTapeWithAHugeLineIsRefusedInASmallHeap() throws IOException {
    String tape =
        sparse(Files.copy(Path.of("../../fixtures/scripts/good.tape"), folder.resolve("t")));
    assertThat(inSmallHeap("diff", tape, tape).exits(2).err())
        .contains(tape, "is longer than 80 MiB");
  }

  @Test
  void aHugeAppFileIsRefusedInASmallHeap() throws IOException {
    String app = sparse(folder.resolve("app.json"));
    assertThat(inSmallHeap("stub", "install", app).exits(2).err())
        .contains(app, "larger than 16 MiB");
  }

  @Test
  void otherHugeFilesAreRefusedWithTheirLimits() throws IOException {
    String faults = sparse(folder.resolve("faults.jsonl"));
    assertThat(cli.call("stub", "check", faults).exits(2).err()).contains("larger than 16 MiB");
    assertThat(cli.call("stub", "fault", "--file", faults).exits(2).err())
        .contains("larger than 16 MiB");
    assertThat(cli.call("--stub", "record", faults, "--", "true").exits(2).err())
        .contains("left alone");
    assertThat(cli.call("trace", faults).exits(2).err()).contains("256 MiB");
    String flow = sparse(folder.resolve("flow.yaml"));
    assertThat(cli.call("--stub", "run", flow).exits(2).toString()).contains("larger than 1 MiB");
  }

  @Test
  void aRunnerSurvivesAHugeFaultFileAndReadsItAgainOnceItIsEmptied() throws IOException {
    Path faults;
    try (Stream<Path> files = Files.walk(home.resolve("stub"))) {
      faults = files.filter(file -> file.endsWith("faults.jsonl")).findFirst().orElseThrow();
    }
    sparse(faults);
    try {
      cli.call("snapshot").ok();
      assertThat(faults.resolveSibling("fired.jsonl")).content().contains("larger than 16 MiB");
      assertThat(cli.call("stub", "fault", "{\"action\":\"close\"}").exits(2).err())
          .contains("Empty it");
    } finally {
      Files.writeString(faults, "");
    }
    cli.call("stub", "fault", "{\"command\":\"tap\",\"action\":\"error\",\"code\":\"AGAIN\"}").ok();
    assertThat(cli.call("tap", "195", "495").err()).contains("AGAIN");
  }

  @Test
  void aKeyWithAHugeEntryIsUnknownAndCanBeResolved() throws IOException {
    Path ledger = home.resolve("ledger");
    cli.call("tap", "195", "495", "--key", "huge-entry").ok();
    try (Stream<Path> files = Files.walk(ledger)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file).contains("huge-entry")) {
          sparse(file);
        }
      }
    }
    long before = taps();
    assertThat(cli.call("tap", "195", "495", "--key", "huge-entry").exits(5).err())
        .contains("larger than 64 MiB");
    assertThat(taps()).isEqualTo(before);
    cli.call("ledger", "resolve", "huge-entry", "yes").ok();
  }

  @Test
  void aLostResultIsAnErrorWithTheVerdictOfWhatWasDone() {
    long before = taps();
    assertThat(withoutStdout("--version").exits(3).err()).contains("stdout", "dispatched: no");
    assertThat(withoutStdout("--json", "snapshot").exits(3).err())
        .contains("stdout", "dispatched: no");
    assertThat(withoutStdout("--json", "tap").exits(2).err()).contains("error: ", "dispatched: no");
    assertThat(taps()).isEqualTo(before);

    assertThat(withoutStdout("tap", "195", "495").exits(4).err())
        .contains("stdout", "dispatched: yes");
    assertThat(taps()).isEqualTo(before + 1);
  }

  @Test
  void aLostReportOfAFlowIsNeverNo() throws IOException {
    Path flow =
        Files.writeString(
            folder.resolve("f.yaml"),
            "appId: dev.truetap.shop\n---\n- tapOn:\n    point: 195,495\n");
    long before = taps();
    assertThat(withoutStdout("--stub", "--json", "run", flow.toString()).exits(5).err())
        .contains("stdout", "dispatched: unknown");
    assertThat(taps()).isEqualTo(before + 1);
  }

  @Test
  void anMcpServerThatCannotAnswerStopsReading() {
    // The first line is refused at once, and so is the first write that fails.
    ByteArrayInputStream stdin =
        new ByteArrayInputStream(("nonsense\n" + "{}\n".repeat(100_000)).getBytes(UTF_8));
    assertThat(withoutStdout(stdin, "--stub", "mcp").exits(5).err()).contains("stdout");
    assertThat(stdin.available()).isPositive();
  }

  @Test
  void aByteOrderMarkOnStdinIsNotTyped() {
    int before = cli.stub().effects().size();
    cli.feeding("\uFEFFann@example.com\r\n").call("--stub", "fill", "id=email", "--stdin").ok();
    assertThat(cli.stub().effects().stream().skip(before).map(StubSimulator.Effect::text))
        .contains("ann@example.com");
  }
}
