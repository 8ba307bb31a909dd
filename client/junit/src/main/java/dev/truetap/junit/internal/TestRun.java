package dev.truetap.junit.internal;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.io.Printable;
import dev.truetap.junit.UseTruetap;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** One run of one test, from its first need of a device to the return of all its devices. */
final class TestRun {
  private static final int NAME_LENGTH = 120;

  private final ExtensionContext test;
  private final Settings settings;
  private final TestSimulators simulators;
  private final int count;
  private final Path folder;
  private final Path traceFile;
  private final List<TestDevice> devices = new ArrayList<>();
  private final TestEvidence evidence;
  private @Nullable Throwable firstFailure;

  /** A run that will take {@code count} simulators. */
  TestRun(ExtensionContext test, Settings settings, TestSimulators simulators, int count) {
    this.test = test;
    this.settings = settings;
    this.simulators = simulators;
    this.count = count;
    this.traceFile = simulators.scratchFile(".jsonl");
    Path ofClass = settings.evidence().resolve(fileName(test.getRequiredTestClass().getName()));
    Path ofMethod = ofClass.resolve(fileName(methodName(test)));
    // A replay must not discard the tape that it is playing.
    this.folder = settings.replaying() ? ofMethod.resolve("replay") : ofMethod;
    this.evidence = new TestEvidence(folder, traceFile, devices);
  }

  /** One of the test's devices. The first caller leases them all. */
  synchronized TestDevice device(int index) throws IOException, InterruptedException {
    if (devices.isEmpty()) {
      if (!settings.environment().onTape()) { // A good recording is made to go with the bad one.
        evidence.discardStale();
      }
      boolean video = settings.video() && !settings.replaying();
      UseTruetap options = annotations().findFirst().orElseThrow();
      Stream<String> apps = annotations().map(UseTruetap::app).filter(id -> !id.isEmpty());
      String app = apps.findFirst().or(settings::app).orElse(null);
      devices.addAll(simulators.lease(count, app, List.of(options.answerPrompts())));
      for (TestDevice device : devices) {
        device.record(traceFile);
        test.publishReportEntry("truetap.simulator", device.name());
      }
      for (TestDevice device : devices) {
        device.prepare(options, settings);
        if (video) {
          device.film(simulators.scratchFile(".mp4"));
        }
      }
    }
    return devices.get(index);
  }

  /** Saves the evidence of the test's first failure, and returns what JUnit is to report. */
  synchronized Throwable failed(Throwable thrown) {
    if (devices.isEmpty() || firstFailure != null || thrown instanceof TestAbortedException) {
      return reported(thrown, "");
    }
    String crash = "";
    String note = "Truetap's evidence is in " + folder;
    boolean interrupted = Thread.interrupted(); // A timeout's interrupt would end every read.
    try {
      crash = evidence.saveFailure(thrown);
      test.publishReportEntry("truetap.evidence", folder.toString());
    } catch (IOException | RuntimeException e) {
      note = "Truetap could not save its evidence: " + e;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    Throwable failure = reported(thrown, crash);
    failure.addSuppressed(new Note(note));
    firstFailure = failure;
    return failure;
  }

  /** Build tools count only an AssertionError as the app's failure, and the rest as errors. */
  private static Throwable reported(Throwable thrown, String crash) {
    if (crash.isEmpty()
        && !(thrown instanceof Failure failure && failure.is(Row.ELEMENT_EXPECTATION_FAILED))) {
      return thrown;
    }
    String message = Objects.toString(thrown.getMessage(), thrown.toString());
    AssertionFailedError failed = new AssertionFailedError((crash + " " + message).strip(), thrown);
    failed.setStackTrace(thrown.getStackTrace());
    return failed;
  }

  /** Returns the devices, and fails a test whose faults the stub could not understand. */
  synchronized void finish() {
    List<String> lines = new ArrayList<>();
    devices.forEach(device -> lines.add("Simulator: " + Printable.of(device.name())));
    try {
      Throwable failure = firstFailure;
      if (failure == null) {
        devices.forEach(TestDevice::endFilm);
      } else {
        TestSimulators.quietly(
            () -> {
              evidence.saveRecordings(failure);
              evidence.files().forEach(file -> lines.add(attachment(file)));
            });
      }
      List<String> refused =
          devices.stream()
              .flatMap(device -> device.stub().stream())
              .flatMap(stub -> stub.strikes().stream())
              .flatMap(strike -> Stream.ofNullable(strike.error()))
              .toList();
      if (!refused.isEmpty()) {
        throw new AssertionError("The stub refused a fault: " + String.join("; ", refused));
      }
    } finally {
      devices.forEach(TestSimulators::quietly);
      traceFile.toFile().delete();
      report(lines);
    }
  }

  /** Jenkins takes a whole path, and GitLab one from the folder that it names in a variable. */
  private String attachment(Path file) {
    Optional<Path> project =
        settings.environment().get("CI_PROJECT_DIR").map(Path::of).filter(file::startsWith);
    return "[[ATTACHMENT|" + project.map(root -> root.relativize(file)).orElse(file) + "]]";
  }

  /**
   * Standard output is the one way into a test's entry in the XML. Surefire gives it to whichever
   * test ends next, so this is one write, and the last thing that a test does.
   */
  @SuppressWarnings("SystemOut")
  private static void report(List<String> lines) {
    if (!lines.isEmpty()) {
      System.out.println(String.join("\n", lines));
    }
  }

  /** The method's annotation, then those of the classes around it. */
  private Stream<UseTruetap> annotations() {
    return TruetapExtension.outwards(test)
        .flatMap(
            context ->
                AnnotationSupport.findAnnotation(context.getElement(), UseTruetap.class).stream());
  }

  /** Each run of a repeated or parameterized test has its number, and each overload its own tag. */
  private static String methodName(ExtensionContext test) {
    Method method = test.getRequiredTestMethod();
    Stream<Method> all = Arrays.stream(method.getDeclaringClass().getDeclaredMethods());
    boolean overloaded = all.filter(other -> other.getName().equals(method.getName())).count() > 1;
    return method.getName()
        + (overloaded ? "-" + Digests.sha256(method.toString()).substring(0, 6) : "")
        + Pattern.compile(":#([0-9]+)]")
            .matcher(test.getUniqueId())
            .results()
            .map(number -> "-" + number.group(1))
            .collect(Collectors.joining());
  }

  /** Any locale and file system can hold the result, and no two names give the same one. */
  private static String fileName(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9.$_-]", "_");
    String tag =
        plain.equals(name) && name.length() <= NAME_LENGTH
            ? ""
            : "-" + Digests.sha256(name).substring(0, 6);
    return plain.substring(0, Math.min(plain.length(), NAME_LENGTH)) + tag;
  }

  /** One line under a failure's stack trace, which every test runner prints. */
  private static final class Note extends Exception {
    private static final long serialVersionUID = 1L;

    Note(String text) {
      super(text, null, false, false);
    }
  }
}
