package dev.truetap.cli.internal.mac;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The runner's Xcode project, as the npm package of agent-device ships it.
 *
 * @param version that package's version
 * @param digest changes with any file of the project, so that an edit is built afresh
 */
record RunnerSource(Path project, String version, String digest) {
  /** The release whose protocol Truetap was written against. */
  static final String PINNED = "0.21.36";

  /** Older versions of Xcode cannot open the project's format. */
  static final int OLDEST_XCODE = 16;

  private static final Pattern MAJOR_VERSION = Pattern.compile("[0-9]{1,6}");
  private static final String PROJECT = "AgentDeviceRunner.xcodeproj";
  private static final List<String> PACKAGE_PLACES =
      List.of("", "node_modules/agent-device", "package");
  private static final List<String> PROJECT_PLACES =
      List.of("", "dist/apple/runner/AgentDeviceRunner", "apple/runner/AgentDeviceRunner");

  /** Why this Xcode, as {@code Toolchain.xcodeVersion} names it, cannot build the runner. */
  static Optional<String> objectionTo(String xcode) {
    Matcher major = MAJOR_VERSION.matcher(xcode);
    return major.lookingAt() && Integer.parseInt(major.group()) < OLDEST_XCODE
        ? Optional.of(
            "Xcode " + xcode + " is too old: the runner needs Xcode " + OLDEST_XCODE + " or later.")
        : Optional.empty();
  }

  /** Where the source is looked for if no folder is named. */
  static Path defaultFolder(Path home) {
    return home.resolve("runner-source");
  }

  /** The command that fetches the pinned release. It runs none of the package's code. */
  static String fetchCommand(Path home) {
    String folder = defaultFolder(home).toString();
    return "npm install --ignore-scripts --prefix "
        + (folder.matches("[\\w./-]+") ? folder : "'" + folder.replace("'", "'\\''") + "'")
        + " agent-device@"
        + PINNED;
  }

  /** The project that is this folder, or that lies where npm would put it in this folder. */
  static Optional<Path> projectIn(Path folder) {
    Path start = folder.toAbsolutePath().normalize();
    Path base = start.endsWith(PROJECT) ? PrivateFiles.parent(start) : start;
    return PACKAGE_PLACES.stream()
        .flatMap(place -> PROJECT_PLACES.stream().map(base.resolve(place)::resolve))
        .map(place -> place.resolve(PROJECT))
        .filter(Files::isDirectory)
        .findFirst();
  }

  static RunnerSource read(Path project) throws IOException {
    Path real = project.toRealPath();
    Path folder = PrivateFiles.parent(real);
    return new RunnerSource(real, version(folder), digest(folder));
  }

  private static String version(Path folder) throws IOException {
    for (Path above = folder; above != null; above = above.getParent()) {
      Path manifest = above.resolve("package.json");
      if (Files.isRegularFile(manifest)) {
        JsonNode fields = fields(manifest);
        if (fields.path("name").asText().equals("agent-device")) {
          return Printable.of(fields.path("version").asText("unknown"), 40);
        }
      }
    }
    return "unknown";
  }

  private static JsonNode fields(Path manifest) throws IOException {
    try {
      return Json.tree(PrivateFiles.readExisting(manifest));
    } catch (JsonProcessingException notOurs) {
      return Json.object();
    }
  }

  private static String digest(Path folder) throws IOException {
    StringBuilder listing = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String name = "/" + folder.relativize(file);
        // Xcode and the Finder write these themselves.
        if (Stream.of("/.", "/xcuserdata/", ".xcworkspace/").noneMatch(name::contains)) {
          String content = new String(PrivateFiles.readExisting(file), StandardCharsets.ISO_8859_1);
          listing.append(Digests.sha256(name)).append(Digests.sha256(content));
        }
      }
    }
    return Digests.sha256(listing.toString());
  }
}
