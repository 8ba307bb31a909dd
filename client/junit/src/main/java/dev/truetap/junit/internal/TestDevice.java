package dev.truetap.junit.internal;

import dev.truetap.Device;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.device.PromptRule;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.Executor;
import dev.truetap.internal.stub.FaultFile;
import dev.truetap.internal.trace.TraceEvent;
import dev.truetap.internal.trace.TraceRecorder;
import dev.truetap.internal.trace.TraceWriter;
import dev.truetap.junit.UseTruetap;
import dev.truetap.tape.internal.run.TapeCapture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One device of one test, with all that records it. */
final class TestDevice implements AutoCloseable {
  private static final int ATTEMPTS_KEPT = 10_000;

  private final TraceWriter trace = new TraceWriter();
  private final TapeCapture tape = new TapeCapture();
  private final BlockingQueue<String> attempts = new LinkedBlockingQueue<>(ATTEMPTS_KEPT);
  private final long openedNanos = System.nanoTime();
  private final ExecutorDevice plain;
  private final Device device;
  private final String name;
  private final @Nullable StubSimulator stub;
  private Instant began = Instant.now();
  private Runnable giveBack;
  private @Nullable Path video;

  /**
   * Opens the device.
   *
   * @param name what the user calls the simulator, or null for one that a Grid chooses
   */
  TestDevice(
      Truetap builder,
      @Nullable String app,
      List<String> promptButtons,
      @Nullable String name,
      @Nullable StubSimulator stub) {
    PromptRule prompts = new PromptRule(promptButtons);
    builder
        .listener(new TraceRecorder(this::note))
        .listener(trace)
        .listener(tape)
        .listener(prompts);
    this.plain = ExecutorDevice.of((app == null ? builder : builder.app(app)).open());
    this.device = prompts.apply(plain);
    this.giveBack = plain::close;
    this.stub = stub;
    Executor executor = plain.executor();
    if (name == null) {
      this.name = executor.simulator() + " on the Grid";
    } else {
      boolean enough = List.of(name, "attached").contains(executor.simulator());
      this.name = enough ? name : name + " (" + executor.simulator() + ")";
      trace.onOpen(executor.simulator(), name, executor::runnerLog);
    }
  }

  /** Makes {@link #close} end a lease, which closes the device. */
  TestDevice returnedBy(Runnable endLease) {
    giveBack = endLease;
    return this;
  }

  /** The device as the test gets it. */
  Device device() {
    return device;
  }

  /** The device without the rule for prompts. */
  ExecutorDevice plain() {
    return plain;
  }

  String name() {
    return name;
  }

  Optional<StubSimulator> stub() {
    return Optional.ofNullable(stub);
  }

  TraceWriter trace() {
    return trace;
  }

  Instant began() {
    return began;
  }

  String attempts() {
    return String.join("", attempts);
  }

  void record(Path traceFile) {
    began = Instant.now();
    trace.start(traceFile, text -> text);
    tape.start();
  }

  /**
   * Puts the simulator in the state that a test starts from. The stub gets the same commands as any
   * other target, so that its tapes can be replayed.
   */
  void prepare(UseTruetap options, Settings settings) throws IOException, InterruptedException {
    Path controls = stub().map(StubSimulator::folder).or(settings::stubBehindTape).orElse(null);
    if (controls != null) {
      if (options.launch()) {
        new FaultFile(controls).append(List.of(Json.object().put("action", "reset")));
      }
      plain.uptime(); // The stub takes in its script at the next request.
    }
    if (options.reset()) {
      plain.clearState();
      plain.clearKeychain();
    }
    if (options.launch()) {
      plain.launch();
    }
    if (stub != null) {
      for (String record : List.of("effects.jsonl", "requests.jsonl", "fired.jsonl")) {
        Files.write(stub.folder().resolve(record), new byte[0]);
      }
    }
  }

  /** Films the screen. A recorder that cannot start fails no test. */
  void film(Path file) {
    video = file;
    TestSimulators.quietly(
        () -> {
          plain.uptime(); // Boots the simulator.
          plain.startVideo(file);
        });
  }

  /** Ends the film, if one was asked for, and returns its file. */
  Optional<Path> endFilm() {
    if (video != null) {
      TestSimulators.quietly(plain::stopVideo);
    }
    return Optional.ofNullable(video);
  }

  void writeTape(Path file) throws IOException {
    tape.write(file, plain, 1, text -> text); // Maven and Gradle exit 1 when a test fails.
  }

  private void note(TraceEvent event) {
    double seconds = (System.nanoTime() - openedNanos) / 1e9;
    attempts.offer(String.format(Locale.ROOT, "%8.3f s  %s\n", seconds, event.text()));
    if (attempts.remainingCapacity() == 0) {
      attempts.poll();
    }
  }

  @Override
  public void close() {
    try {
      giveBack.run();
    } finally {
      trace.stop();
      tape.stop();
      if (video != null) {
        video.toFile().delete();
      }
    }
  }
}
