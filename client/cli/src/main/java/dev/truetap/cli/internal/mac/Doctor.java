package dev.truetap.cli.internal.mac;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.truetap.Target;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.session.RunnerCache;
import dev.truetap.internal.session.Simulators;
import dev.truetap.internal.session.Toolchain;
import dev.truetap.internal.text.WireNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks at each thing that a first tap needs. It starts no runner and boots no simulator. */
final class Doctor {
  private static final Pattern CURL_VERSION = Pattern.compile("curl ([0-9]{1,4})\\.([0-9]{1,4})");

  /** How a check ended. */
  enum Status {
    OK,
    /** Truetap works, but not in every case. */
    WARNING,
    FAILED,
    /** It cannot be told until an earlier check passes. */
    SKIPPED;

    @JsonValue
    @Override
    public String toString() {
      return WireNames.camel(this);
    }
  }

  record Check(String name, Status status, String detail, @Nullable String fix) {}

  private final Invocation in;
  private final Optional<Target.Simulator> named;
  private final List<Check> checks = new ArrayList<>();

  Doctor(Invocation in) {
    this.in = in;
    this.named = Choices.simulator(in);
  }

  List<Check> examine() {
    Toolchain tools;
    String xcode;
    try {
      tools = Toolchain.onPath(in.environment());
      xcode = tools.xcodeVersion(in.timeout());
    } catch (Failure failure) {
      withoutXcode(failure);
      return checks;
    }
    RunnerSource.objectionTo(xcode)
        .ifPresentOrElse(
            tooOld ->
                fail(
                    "xcode",
                    tooOld,
                    "Install a newer Xcode and run: sudo xcode-select --switch /Applications/Xcode.app"),
            () -> checks.add(new Check("xcode", Status.OK, xcode, null)));
    Optional<Simulators.Listed> booted = simulators(tools);
    checks.add(runner(xcode));
    checks.add(curl(tools, booted));
    checks.add(home());
    return checks;
  }

  private void withoutXcode(Failure failure) {
    checks.add(
        new Check(
            "xcode",
            Status.FAILED,
            failure.what(),
            "On a Mac, install Xcode and run: sudo xcode-select --switch /Applications/Xcode.app"
                + " && sudo xcodebuild -runFirstLaunch. Without a Mac, use --stub."));
    for (String name : List.of("simulators", "runner", "curl")) {
      checks.add(new Check(name, Status.SKIPPED, "needs Xcode", null));
    }
    checks.add(home());
  }

  /** Adds the check, and returns a booted simulator if there is one. */
  private Optional<Simulators.Listed> simulators(Toolchain tools) {
    Simulators simulators = new Simulators(tools.xcrun(), in.timeout());
    try {
      List<Simulators.Listed> all = simulators.list();
      Optional<String> udid = named.map(target -> simulators.resolve(target.device()));
      List<Simulators.Listed> meant =
          all.stream().filter(one -> udid.map(one.udid()::equals).orElse(true)).toList();
      List<Simulators.Listed> booted = meant.stream().filter(Simulators.Listed::booted).toList();
      if (all.isEmpty()) {
        fail("simulators", "There is no iOS simulator.", "Run: xcodebuild -downloadPlatform iOS");
      } else if (meant.isEmpty()) {
        throw Failure.badInput("There is no simulator " + udid.orElse("") + ".");
      } else {
        String detail =
            udid.isPresent()
                ? meant.get(0).name() + ", " + meant.get(0).state()
                : all.size() + " available, " + booted.size() + " booted";
        checks.add(new Check("simulators", Status.OK, detail, null));
      }
      return booted.stream().findFirst();
    } catch (Failure failure) {
      fail(
          "simulators",
          failure.what(),
          failure.isBadInput()
              ? "Give --device a name or UDID from `truetap devices`."
              : "Run: sudo xcodebuild -runFirstLaunch");
      return Optional.empty();
    }
  }

  private Check runner(String xcode) {
    Optional<Path> given = Choices.xctestrun(in);
    if (given.isPresent()) {
      return Files.isRegularFile(given.get())
          ? new Check("runner", Status.OK, given.get().toString(), null)
          : new Check(
              "runner",
              Status.FAILED,
              "There is no .xctestrun file at " + given.get() + ".",
              "Correct --xctestrun or TRUETAP_XCTESTRUN.");
    }
    String fetch = RunnerSource.fetchCommand(in.home()) + " && ";
    try {
      String version = new RunnerCache(in.home()).chosenFor(xcode).runner();
      return version.equals(RunnerSource.PINNED)
          ? new Check("runner", Status.OK, version, null)
          : new Check(
              "runner",
              Status.WARNING,
              version + ", but Truetap was written for " + RunnerSource.PINNED,
              "Run: " + fetch + "truetap runner build");
    } catch (Failure failure) {
      boolean fetched = RunnerSource.projectIn(RunnerSource.defaultFolder(in.home())).isPresent();
      return new Check(
          "runner",
          Status.FAILED,
          failure.what(),
          "Run: " + (fetched ? "" : fetch) + "truetap runner build");
    }
  }

  /** The fallback route runs curl inside the simulator, so that is where it is tried. */
  private Check curl(Toolchain tools, Optional<Simulators.Listed> booted) {
    if (booted.isEmpty()) {
      return new Check(
          "curl",
          Status.SKIPPED,
          "needs a booted simulator",
          "Run: xcrun simctl boot UDID, with a UDID from `truetap devices`.");
    }
    Child.Result result =
        new Simctl(tools.xcrun(), booted.get().udid())
            .run(Simctl.Command.of("spawn", "/usr/bin/curl", "-q", "--version"), in.timeout());
    Matcher version =
        CURL_VERSION.matcher(
            result instanceof Child.Exited exited && exited.status() == 0 ? exited.text() : "");
    if (!version.find()) {
      return new Check(
          "curl",
          Status.WARNING,
          "There is no fallback route, as curl gave no version: " + Simctl.describe(result),
          "Shut the simulator down and boot it again. The direct route needs no curl.");
    }
    int number = Integer.parseInt(version.group(1)) * 10_000 + Integer.parseInt(version.group(2));
    return number >= 70_082
        ? new Check("curl", Status.OK, version.group(), null)
        : new Check(
            "curl",
            Status.WARNING,
            version.group() + " cannot carry a request of over 48 KB on the fallback route",
            "Update macOS, for curl 7.82 or later.");
  }

  private Check home() {
    try {
      Files.delete(Files.createTempFile(PrivateFiles.folder(in.home()), "doctor", null));
      return new Check("home", Status.OK, in.home().toString(), null);
    } catch (IOException e) {
      return new Check(
          "home",
          Status.FAILED,
          in.home() + " cannot be written: " + e,
          "Set TRUETAP_HOME to a folder of your own.");
    }
  }

  private void fail(String name, String detail, String fix) {
    checks.add(new Check(name, Status.FAILED, detail, fix));
  }
}
