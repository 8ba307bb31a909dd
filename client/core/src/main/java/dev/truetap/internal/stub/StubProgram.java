package dev.truetap.internal.stub;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.Simctl;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The command line that runs the stub, from the jars on our own class path. */
public final class StubProgram {
  private static final String PREFIX = "truetap stub: ";
  private static final String MAIN = "dev.truetap.stub.Main";

  /**
   * One class of each library that the stub needs, and its own, in the order that it archives them.
   */
  private static final List<String> CLASSES =
      List.of(
          "com.fasterxml.jackson.core.JsonParser",
          "com.fasterxml.jackson.databind.JsonNode",
          "com.fasterxml.jackson.annotation.JsonValue",
          "com.dd.plist.NSObject",
          MAIN);

  private StubProgram() {}

  public static List<String> command(List<String> arguments) {
    List<String> classPath = classPath();
    List<String> command =
        new ArrayList<>(
            List.of(
                java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:CompileThresholdScaling=8",
                "-Xlog:disable",
                "-Xms24m",
                "-Xmx384m"));
    archive(classPath)
        .ifPresent(
            archive -> {
              command.add("-Dtruetap.stub.archive=" + archive);
              if (Files.exists(archive)) {
                command.add("-XX:SharedArchiveFile=" + archive);
              }
            });
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), MAIN));
    command.addAll(arguments);
    return command;
  }

  /** Why a run was no success: for bad input, the stub's own words. */
  public static String complaint(Child.Result result) {
    if (result instanceof Child.Exited exited && exited.status() == 2) {
      String said = exited.stderr();
      int start = said.indexOf(PREFIX);
      return Printable.of(
              said.substring(start < 0 ? 0 : start + PREFIX.length()).strip().replace("\n", " / "),
              2000)
          + ".";
    }
    return Simctl.describe(result);
  }

  /** Changes when Java or a jar of the stub is moved or replaced. */
  static String identity() {
    return describe(classPath());
  }

  private static String describe(List<String> classPath) {
    StringBuilder text =
        new StringBuilder(java()).append(' ').append(System.getProperty("java.vm.version"));
    for (String entry : classPath) {
      File file = new File(entry);
      text.append('\n').append(entry);
      if (file.isFile()) {
        text.append(' ').append(file.length()).append(' ').append(file.lastModified());
      }
    }
    return text.toString();
  }

  /**
   * Where the stub keeps the class archive that speeds up its boots. An archive is code, so there
   * is none unless the folder is this user's alone.
   */
  private static Optional<Path> archive(List<String> classPath) {
    String user = System.getProperty("user.name");
    try {
      Path folder =
          PrivateFiles.folder(
              Path.of(System.getProperty("java.io.tmpdir"), "truetap-stub-" + user)
                  .toAbsolutePath());
      PosixFileAttributes found =
          Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (!found.isDirectory()
          || !found.owner().getName().equals(user)
          || !PosixFilePermissions.toString(found.permissions()).equals("rwx------")) {
        return Optional.empty();
      }
      List<String> jars = classPath.stream().takeWhile(entry -> new File(entry).isFile()).toList();
      return Optional.of(
          folder.resolve("stub-" + Digests.sha256(describe(jars)).substring(0, 16) + ".jsa"));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  private static List<String> classPath() {
    return CLASSES.stream().map(StubProgram::locate).distinct().toList();
  }

  private static String locate(String name) {
    try {
      Class<?> type = Class.forName(name, false, StubProgram.class.getClassLoader());
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (ClassNotFoundException | URISyntaxException e) {
      throw Failure.badInput(
          "The stub is not on the class path. Add the dependency dev.truetap:truetap-stub.");
    }
  }
}
