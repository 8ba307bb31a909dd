package dev.truetap.internal.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Attempt;
import dev.truetap.CallEnd;
import dev.truetap.CallInfo;
import dev.truetap.CrashReport;
import dev.truetap.LogEntry;
import dev.truetap.Node;
import dev.truetap.Receipt;
import dev.truetap.Snapshot;
import dev.truetap.TruetapException;
import dev.truetap.internal.dispatch.CallObserver;
import dev.truetap.internal.io.Digests;
import dev.truetap.internal.mask.Masker;
import dev.truetap.internal.operation.StartedCall;
import dev.truetap.internal.process.ExitHooks;
import dev.truetap.internal.wire.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes the calls of one device to a trace. Give it to the builder as a listener; it does nothing
 * until it is started. A file that can no longer be written ends the trace, and changes no outcome.
 */
public final class TraceWriter implements CallObserver {
  private static final Logger LOG = LoggerFactory.getLogger(TraceWriter.class);

  /**
   * Healthy calls that end within this time of the last write wait for the next one. One call pays
   * for each write, so a longer time makes a few calls much slower.
   */
  private static final long WRITE_EVERY_NANOS = Duration.ofMillis(25).toNanos();

  private static final int MAX_TEXT = 20_000;

  private final Masker typed = new Masker();

  @SuppressWarnings("ThreadLocalUsage") // Two writers can hear one call. It is null between calls.
  private final ThreadLocal<@Nullable CallInProgress> current = new ThreadLocal<>();

  private final Runnable onExit = this::flush;
  private volatile @Nullable TraceFile file;
  private volatile UnaryOperator<String> alsoHidden = UnaryOperator.identity();

  // Guarded by this.
  private String simulator = "";
  private String name = "";
  private String device = "";
  private boolean introduced;
  private ScreenDiffer screens = new ScreenDiffer(this::hide);
  private Supplier<Optional<Path>> runnerLog = Optional::empty;
  private @Nullable LogTail log;
  private boolean runnerIsNew;
  private @Nullable String step;
  private String stepSource = "";
  private long writtenAt;

  private interface Write {
    void to(TraceFile file) throws IOException;
  }

  /** A writer that has been started. */
  public static TraceWriter to(Path path) {
    TraceWriter writer = new TraceWriter();
    writer.start(path, UnaryOperator.identity());
    return writer;
  }

  /**
   * Appends to this file from now on, or throws bad input.
   *
   * @param hidden takes out of a text what must be hidden beyond typed text, such as variables
   */
  public synchronized void start(Path path, UnaryOperator<String> hidden) {
    stop();
    file = new TraceFile(path);
    alsoHidden = hidden;
    introduced = false;
    screens = new ScreenDiffer(this::hide);
  }

  /** Writes what is left, and then nothing more. */
  public synchronized void stop() {
    flush();
    file = null;
    log = null;
    step = null;
    runnerIsNew = false;
  }

  /** Brings the file up to date. */
  public synchronized void flush() {
    write(
        to -> {
          copyLog(to, false);
          to.flush();
        });
    writtenAt = System.nanoTime();
  }

  /** Names the flow's step that the next calls belong to. Each is then written as it ends. */
  public synchronized void step(String title, String where) {
    step = hide(title);
    stepSource = where;
  }

  /** Adds something that is no call. See {@link TraceLine.Remark} for the kinds. */
  public synchronized void note(String kind, String title, String text, List<String> source) {
    write(
        to ->
            to.add(
                new TraceLine.Remark(
                    device, System.currentTimeMillis(), kind, hide(title), bounded(text), source)));
    flush();
  }

  /** Adds the failure of a test, with the user's lines that it was thrown from. */
  public void failure(Throwable thrown) {
    List<String> source =
        Stream.of(thrown.getStackTrace())
            .filter(
                frame ->
                    CallInProgress.isUsers(frame.getClassName())
                        && !frame.getClassName().startsWith("org.assertj."))
            .limit(3)
            .map(StackTraceElement::toString)
            .toList();
    note("failure", "The test failed", thrown.toString(), source);
  }

  @Override
  public boolean observing() {
    return file != null;
  }

  @Override
  public synchronized void onOpen(String identity, String given, Supplier<Optional<Path>> logOf) {
    flush();
    log = null;
    runnerIsNew = false;
    simulator = identity;
    name = given;
    runnerLog = logOf;
    introduced = false;
    screens = new ScreenDiffer(this::hide);
    ExitHooks.remove(onExit);
    ExitHooks.add(onExit);
  }

  @Override
  public void onCallStart(CallInfo info) {
    if (observing() && info instanceof StartedCall call) {
      current.set(
          new CallInProgress(ArgumentsWithoutSecrets.of(call.operation(), typed, this::hide)));
    }
  }

  @Override
  public void onCommand(Request request) {
    CallInProgress call = current.get();
    if (call != null && request.traits().mutating()) {
      int before = call.strokes.size();
      call.touches(request.fields());
      call.runnerAims = call.strokes.size() == before;
    }
    followLog();
  }

  @Override
  public void onReply(JsonNode data) {
    CallInProgress call = current.get();
    if (call != null && call.runnerAims) {
      call.touches(data);
    }
  }

  @Override
  public void onAttempt(Attempt attempt) {
    inCall(call -> CallInProgress.keep(call.attempts, attempt));
  }

  @Override
  public void onRestart(String reason) {
    inCall(call -> call.restarts.add(reason));
  }

  @Override
  public synchronized void onProgress(String message) {
    runnerIsNew = true;
  }

  @Override
  public void onRecovery(String evidence) {
    inCall(call -> CallInProgress.keep(call.evidence, evidence));
  }

  @Override
  public synchronized void onScreen(Snapshot snapshot) {
    write(
        to -> {
          Optional<TraceLine> line = screens.next(device, snapshot);
          if (line.isPresent()) {
            to.add(line.get());
          }
        });
    inCall(
        call -> {
          if (!call.screens.contains(screens.id())) {
            CallInProgress.keep(call.screens, screens.id());
          }
        });
  }

  @Override
  public void onElement(Node node) {
    inCall(call -> call.element = node);
  }

  @Override
  public void onResult(Object result) {
    if (result instanceof byte[] png) {
      inCall(call -> call.screenshot = Base64.getEncoder().encodeToString(png));
    } else if (result instanceof List<?> items && observing()) {
      items.forEach(this::addResult);
    }
  }

  /** The app's log and its crashes go in under their own times, whenever they were asked for. */
  private synchronized void addResult(Object item) {
    if (item instanceof LogEntry entry) {
      List<String> lines = List.of(entry.level() + ": " + bounded(entry.message()));
      write(
          to -> to.add(new TraceLine.LogLines(device, "app", entry.time().toEpochMilli(), lines)));
    } else if (item instanceof CrashReport crash) {
      String text = bounded(crash.cause() + "\nThe report is " + crash.file());
      write(
          to ->
              to.add(
                  new TraceLine.Remark(
                      device,
                      crash.time().toEpochMilli(),
                      "crash",
                      "The app crashed",
                      text,
                      List.of())));
    }
  }

  @Override
  public void onCallEnd(CallEnd end) {
    CallInProgress call = current.get();
    current.set(null);
    if (call != null) {
      add(call, (StartedCall) end.call(), end);
    }
  }

  @Override
  public void onClose() {
    flush();
    ExitHooks.remove(onExit);
  }

  private synchronized void add(CallInProgress call, StartedCall started, CallEnd end) {
    Receipt receipt = end.receipt();
    TruetapException error = end.error();
    List<String> source = step == null ? CallInProgress.callers() : List.of(stepSource);
    call.attempts.replaceAll(
        one ->
            one.error() == null
                ? one
                : new Attempt(
                    one.command(),
                    one.commandId(),
                    one.route(),
                    one.outcome(),
                    one.millis(),
                    hide(one.error())));
    write(
        to ->
            to.add(
                new TraceLine.TracedCall(
                    device,
                    call.at,
                    end.duration().toMillis(),
                    started.name(),
                    started.mutating(),
                    started.options().app(),
                    call.arguments,
                    source,
                    step,
                    error != null
                        ? error.dispatched()
                        : receipt == null ? null : receipt.dispatched(),
                    error != null
                        ? error.details().replayed()
                        : receipt != null && receipt.replayed(),
                    error == null
                        ? null
                        : new TraceLine.CallError(
                            hide(String.valueOf(error.getMessage())),
                            error.code(),
                            error.reason(),
                            error.row()),
                    hide(call.evidence),
                    hide(receipt == null ? List.of() : receipt.warnings()),
                    call.attempts,
                    call.restarts,
                    call.screens,
                    call.element == null ? null : ScreenDiffer.element(call.element, this::hide),
                    call.strokes,
                    call.screenshot)));
    String logOfError = error == null ? null : error.details().logPath();
    if (logOfError != null && runnerLog.get().isEmpty()) {
      follow(Path.of(logOfError)); // The runner did not start, and only its log says why.
    }
    if (error != null
        || step != null
        || !call.restarts.isEmpty()
        || System.nanoTime() - writtenAt > WRITE_EVERY_NANOS) {
      followLog();
      flush();
    }
  }

  private synchronized void followLog() {
    if (observing()) {
      runnerLog.get().ifPresent(this::follow);
    }
  }

  /** What a runner printed before this trace began belongs to other calls, and is left out. */
  private void follow(Path path) {
    if (log == null || !log.path().equals(path)) {
      write(to -> copyLog(to, true));
      log = new LogTail(path, log != null || runnerIsNew);
    }
  }

  private void copyLog(TraceFile to, boolean last) throws IOException {
    List<String> lines;
    try {
      lines = log == null ? List.of() : log.read(last);
    } catch (IOException gone) {
      return;
    }
    if (!lines.isEmpty()) {
      to.add(new TraceLine.LogLines(device, "runner", System.currentTimeMillis(), hide(lines)));
    }
  }

  private void write(Write write) {
    TraceFile to = file;
    if (to == null || simulator.isEmpty()) {
      return;
    }
    try {
      if (!introduced) {
        introduced = true;
        device = Digests.random(4);
        to.add(
            new TraceLine.Opening(
                TraceLine.VERSION, device, System.currentTimeMillis(), simulator, name));
      }
      write.to(to);
    } catch (IOException e) {
      file = null;
      LOG.warn("The trace ends here, since it cannot be written: {}", e.toString());
    }
  }

  private void inCall(Consumer<CallInProgress> change) {
    CallInProgress call = current.get();
    if (call != null) {
      change.accept(call);
    }
  }

  private String bounded(String text) {
    String whole = hide(text);
    return whole.substring(0, Math.min(MAX_TEXT, whole.length()));
  }

  private String hide(String text) {
    return typed.apply(alsoHidden.apply(text));
  }

  private List<String> hide(List<String> texts) {
    return texts.isEmpty() ? texts : texts.stream().map(this::hide).toList();
  }
}
