package dev.truetap.junit.internal;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Target;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.pool.Lease;
import dev.truetap.internal.trace.TraceEvent;
import dev.truetap.internal.trace.TraceRecorder;
import dev.truetap.internal.trace.TraceWriter;
import dev.truetap.junit.UseTruetap;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/** One run of one test, from its first need of a device to the device's return. */
final class TestRun {
  private static final int NAME_LENGTH = 120;
  private static final int ATTEMPTS_KEPT = 10_000;

  private final ExtensionContext test;
  private final Settings settings;
  private final TestSimulators simulators;
  private final Path folder;
  private final Path traceFile;
  private final TraceWriter trace = new TraceWriter();
  private final BlockingQueue<String> attempts = new LinkedBlockingQueue<>(ATTEMPTS_KEPT);
  private final long began = System.nanoTime();
  private @Nullable Lease<Target> lease;
  private boolean failed;

  TestRun(ExtensionContext test, Settings settings, TestSimulators simulators) {
    this.test = test;
    this.settings = settings;
    this.simulators = simulators;
    this.traceFile = simulators.newTraceFile();
    Path ofClass = settings.evidence().resolve(fileName(test.getRequiredTestClass().getName()));
    this.folder = ofClass.resolve(fileName(methodName(test)));
  }

  /** The test's device, which the first caller leases. */
  synchronized Device device() throws IOException, InterruptedException {
    if (lease == null) {
      new Evidence(folder).discardStale();
      Stream<String> apps = annotations().map(UseTruetap::app).filter(id -> !id.isEmpty());
      String app = apps.findFirst().or(settings::app).orElse(null);
      trace.start(traceFile, text -> text);
      lease = simulators.lease(app, List.of(new TraceRecorder(this::note), trace));
      prepare(lease.device(), annotations().findFirst().map(UseTruetap::launch).orElse(true));
    }
    return lease.device();
  }

  /** The controls of the leased simulator, if it is one of the stub. */
  synchronized Optional<StubSimulator> stub() {
    return Optional.ofNullable(lease).map(Lease::simulator).flatMap(simulators::stub);
  }

  /** Puts the simulator in the state that a test starts from. */
  private void prepare(Device device, boolean launch) throws IOException {
    StubSimulator stub = stub().orElse(null);
    if (stub != null) {
      if (launch) {
        stub.inject(StubFault.of("reset"));
        device.activate();
      } else {
        device.uptime(); // The stub takes in its script at the next request.
      }
      for (String record : List.of("effects.jsonl", "requests.jsonl", "fired.jsonl")) {
        Files.write(stub.folder().resolve(record), new byte[0]);
      }
    } else if (launch) {
      device.launch();
    }
  }

  private void note(TraceEvent event) {
    double seconds = (System.nanoTime() - began) / 1e9;
    attempts.offer(String.format(Locale.ROOT, "%8.3f s  %s\n", seconds, event.text()));
    if (attempts.remainingCapacity() == 0) {
      attempts.poll();
    }
  }

  /** Saves the evidence of the test's first failure, and tells the failure where it is. */
  synchronized void failed(Throwable failure) {
    if (lease == null || failed || failure instanceof TestAbortedException) {
      return;
    }
    failed = true;
    boolean interrupted = Thread.interrupted(); // A timeout's interrupt would end every read.
    try {
      trace.failure(failure);
      new Evidence(folder)
          .save(
              lease.device(),
              String.join("", attempts),
              () -> {
                trace.flush();
                return Files.readAllBytes(traceFile);
              },
              failure);
      test.publishReportEntry("truetap.evidence", folder.toString());
      failure.addSuppressed(new Note("Truetap's evidence is in " + folder));
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(new Note("Truetap could not save its evidence: " + e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Returns the device, and fails a test whose faults the stub could not understand. */
  synchronized void finish() {
    if (lease == null) {
      return;
    }
    try (Lease<Target> held = lease) {
      List<String> refused =
          simulators.stub(held.simulator()).stream()
              .flatMap(stub -> stub.strikes().stream())
              .flatMap(strike -> Stream.ofNullable(strike.error()))
              .toList();
      if (!refused.isEmpty()) {
        throw new AssertionError("The stub refused a fault: " + String.join("; ", refused));
      }
    } finally {
      trace.stop();
      traceFile.toFile().delete();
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
