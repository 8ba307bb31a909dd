package dev.truetap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged archive, unpacked far from the checkout and run through a symlink. */
class ArchiveIT {
  @TempDir static Path folder;
  private static Path link;

  @BeforeAll
  static void install() throws IOException {
    unpack("my tools");
    Files.createDirectories(folder.resolve("work here"));
    link = Files.createSymbolicLink(folder.resolve("tt"), Path.of("my tools/bin/truetap"));
  }

  private static Path unpack(String name) throws IOException {
    Path unpacked = Files.createDirectories(folder.resolve(name));
    String archive = Path.of("target/truetap.tar.gz").toAbsolutePath().toString();
    CliProcess.finish(
            new ProcessBuilder("tar", "-xzf", archive, "--strip-components", "1")
                .directory(unpacked.toFile()),
            "")
        .ok();
    return unpacked;
  }

  /** Through a shell script, so that this JVM's locale has no say in the arguments. */
  private static CliProcess.Ran shell(String script) {
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-e", "-s", link.toString())
            .directory(folder.resolve("work here").toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("TRUETAP_"));
    builder.environment().put("TRUETAP_HOME", folder.resolve("a home").toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("LC_ALL", "C");
    return CliProcess.finish(builder, script);
  }

  @Test
  void snapshotTapTypeAndCloseWorkInTheCLocale() {
    String text = "\u0645\u0631\u062d\u0628\u0627 \u4f60\u597d \uD83D\uDE00 $(id) *";
    try (CliProcess cli = new CliProcess(folder.resolve("a home"))) {
      CliProcess.Ran ran =
          shell(
              """
              "$1" --stub snapshot
              "$1" tap 195 220
              "$1" type '%s'
              "$1" close
              """
                  .formatted(text));
      assertThat(ran.ok().out()).contains("Continue as guest").endsWith("ok\nok\nclosed\n");
      assertThat(cli.stub().effects())
          .extracting(StubSimulator.Effect::text)
          .containsOnlyOnce(text);
    }
  }

  /** A class from a jar, or a record's generated method, slows every start. */
  @Test
  void commonCommandsFindTheirClassesInTheClassArchiveAndLinkNoRecordMethod() throws IOException {
    Path logs = unpack("plain"); // Java 17 archives no class whose path has a space.
    try (CliProcess cli = new CliProcess(folder.resolve("a home"))) {
      shell(
              """
              cd ../plain
              bin/truetap --stub snapshot
              export TRUETAP_JAVA_OPTS=-Xlog:class+load:file=%p.log
              bin/truetap snapshot --interactive
              bin/truetap snapshot --interactive --diff
              bin/truetap tap id=email --key archived
              """)
          .ok();
    }
    List<String> loaded = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(logs, "*.log")) {
      for (Path file : files) {
        loaded.addAll(Files.readAllLines(file));
      }
    }
    assertThat(loaded).filteredOn(line -> line.contains(" picocli.CommandLine ")).hasSize(3);
    assertThat(loaded)
        .filteredOn(line -> line.contains("source: file:") || line.contains(".ObjectMethods "))
        .isEmpty();
  }

  @Test
  void theDemoPrintsWhatTheReadmeShows() throws IOException {
    String out = shell("\"$1\" demo").ok().out();
    assertThat(out)
        .contains("CHARGED TWICE", "dispatched: no", "dispatched: yes", "dispatched: unknown");
    assertThat(Files.readString(Path.of(System.getProperty("truetap.checkout"), "README.md")))
        .contains(out.substring(0, out.indexOf("3. ")).strip());
  }
}
