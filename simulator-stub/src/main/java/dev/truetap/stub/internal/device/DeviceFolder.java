package dev.truetap.stub.internal.device;

import java.nio.file.Path;

/** Where one device keeps its files. The stand-in scripts use the same names. */
public record DeviceFolder(Path root) {
  public Path effects() {
    return root.resolve("effects.jsonl");
  }

  public Path requests() {
    return root.resolve("requests.jsonl");
  }

  public Path faults() {
    return root.resolve("faults.jsonl");
  }

  public Path fired() {
    return root.resolve("fired.jsonl");
  }

  /** A fault's line number and the hash of its text, for each time that it was met. */
  public Path faultUses() {
    return root.resolve("faults.used");
  }

  /** The running apps. Empty when there are none, as after a shutdown. */
  public Path processes() {
    return root.resolve("processes.json");
  }

  Path settings() {
    return root.resolve("settings.json");
  }

  /** What the apps have logged. */
  Path log() {
    return root.resolve("log.jsonl");
  }

  /** The stub's folder stands for the home of a Mac's user, where macOS keeps these. */
  Path crashReports() {
    return root.resolve("../../Library/Logs/DiagnosticReports").normalize();
  }

  String udid() {
    return root.getFileName().toString();
  }

  /** Holds the word Booted or Shutdown. */
  public Path power() {
    return root.resolve("state");
  }

  public Path name() {
    return root.resolve("name");
  }

  /** While the direct route is blocked: the host port, and the port that curl is sent to. */
  public Path detour() {
    return root.resolve("detour");
  }

  /** Holds the pid of the xcodebuild whose runner last ended at a shutdown command. */
  public Path cleanExit() {
    return root.resolve("runner.done");
  }

  /** The runner's sandbox. */
  public Path scratch() {
    return root.resolve("tmp");
  }

  public Path apps() {
    return root.resolve("apps");
  }

  Path appFile(String bundleId) {
    return apps().resolve(bundleId).resolve("Stub.app/app.json");
  }

  Path dataContainer(String bundleId) {
    return apps().resolve(bundleId).resolve("data");
  }
}
