package dev.truetap.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each measurement at its smallest. They check their own work, and no time is judged. */
@Timeout(300)
class SmokeTest {
  private static BenchSetup setup;
  private static Path archive;

  /** The real launcher takes many seconds over its class archive, so this one only starts Java. */
  @BeforeAll
  static void installStubAndPackLauncher(@TempDir Path folder) throws Exception {
    setup = new BenchSetup(folder, false, 1);
    Path launcher = Files.createDirectories(folder.resolve("truetap/bin")).resolve("truetap");
    Files.writeString(
        launcher,
        "#!/bin/sh\nexec \"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '"
            + System.getProperty("java.class.path").replace("'", "'\\''")
            + "' dev.truetap.cli.Main \"$@\"\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    archive = folder.resolve("truetap.tar.gz");
    ProcessBuilder tar = new ProcessBuilder("tar", "-czf", archive.toString(), "truetap");
    assertThat(tar.directory(folder.toFile()).start().waitFor()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "tap, 4",
    "decode, 2",
    "lost, 1",
    "dead, 2",
    "process, 4",
    "flow, 3",
    "click, 1",
    "many, 1"
  })
  void rowGivesItsFigures(String row, int count) throws Exception {
    List<Figure> figures = BenchCheck.rows(archive).get(row).measure(setup);

    assertThat(figures)
        .hasSize(count)
        .allSatisfy(figure -> assertThat(figure.ratio()).isPositive().isFinite());
  }

  @Test
  void soakMeetsFaultsAndRestartsAndAccountsForEveryTap() throws IOException {
    Soak.Report report = new Soak(2, 20, 4).run(setup, lap -> {});

    assertThat(report.sound()).as(report.text()).isTrue();
    assertThat(report.account().calls()).isEqualTo(40);
    assertThat(report.account().yes()).isPositive();
    assertThat(report.account().no()).isPositive();
    assertThat(report.faults()).isGreaterThanOrEqualTo(8);
    assertThat(report.restarts()).isGreaterThanOrEqualTo(2);
    assertThat(report.late().processes()).isPositive();
  }
}
