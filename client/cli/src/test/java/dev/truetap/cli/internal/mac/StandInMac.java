package dev.truetap.cli.internal.mac;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.StubSimulator;
import dev.truetap.cli.CliProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A machine with the stub's stand-ins for Xcode on its PATH, and spaces in its paths. */
record StandInMac(Path folder, List<StubSimulator> simulators) {
  static StandInMac in(Path folder) {
    return new StandInMac(folder, StubSimulator.in(folder.resolve("stand ins"), null, 2));
  }

  /** Programs in the home's {@code bin} come before the stand-ins. */
  CliProcess cli(Path home) {
    return new CliProcess(home)
        .with(
            "PATH",
            String.join(
                File.pathSeparator,
                home.resolve("bin").toString(),
                folder.resolve("stand ins/bin").toString(),
                System.getenv("PATH")));
  }

  void nameFirstSimulator(String name) throws IOException {
    Files.writeString(simulators.get(0).folder().resolve("name"), name + "\n");
  }

  /** Puts a script in front of a stand-in, which it falls through to. */
  void override(Path home, String tool, String script) throws IOException {
    Path file = Files.createDirectories(home.resolve("bin")).resolve(tool);
    Files.writeString(
        file,
        "#!/bin/sh\n"
            + script
            + "\nexec '"
            + folder.resolve("stand ins/bin/" + tool)
            + "' \"$@\"\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  /** Lays out what npm installs, and returns the folder of the Xcode project. */
  static Path fetch(Path prefix, String version) throws IOException {
    Path root = prefix.resolve("node_modules/agent-device");
    Path source = root.resolve("dist/apple/runner/AgentDeviceRunner");
    Files.createDirectories(source.resolve("AgentDeviceRunner.xcodeproj"));
    Files.writeString(source.resolve("Runner.swift"), "// a runner\n");
    Files.writeString(
        root.resolve("package.json"),
        "{\"name\":\"agent-device\",\"version\":\"" + version + "\"}");
    return source;
  }
}
