package dev.truetap.internal.dispatch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Attempt;
import dev.truetap.Dispatched;
import dev.truetap.Receipt;
import dev.truetap.Snapshot;
import dev.truetap.TapMode;
import dev.truetap.internal.contract.Facts;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.policy.Decision;
import dev.truetap.internal.policy.Evidence;
import dev.truetap.internal.policy.SimctlJudge;
import dev.truetap.internal.process.Child;
import dev.truetap.internal.process.ChildTag;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.process.VideoRecorder;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Durations;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One call of the user, of any number of commands. It keeps count of what was performed, so that
 * whatever is thrown can be told truthfully for the call as a whole.
 */
public final class Call {
  private final Session session;
  private final Allowance allowance;
  private final Dispatcher dispatcher;
  private final StepCount steps;
  private final CallObserver events;
  private final TapMode taps;
  private final VideoRecorder video;
  private final BooleanSupplier closed;
  private final List<String> warnings = new ArrayList<>();
  private final List<Attempt> attemptsElsewhere = new ArrayList<>();

  private boolean morePartsFollow;

  private String data = "{}";

  /** An aimed command has been given up once already, because the runner was busy. */
  private boolean aimedAgainAfterBusy;

  Call(
      Session session,
      Allowance allowance,
      CallObserver events,
      StepLog steps,
      TapMode taps,
      VideoRecorder video,
      BooleanSupplier closed) {
    this.video = video;
    this.closed = closed;
    this.taps = taps;
    this.session = session;
    this.allowance = allowance;
    this.dispatcher = new Dispatcher(session, allowance, events, closed);
    this.steps = new StepCount(steps);
    this.events = events;
  }

  void requireOpen() {
    if (closed.getAsBoolean()) {
      throw Failure.of(Row.CLOSED, "The device is closed.");
    }
  }

  /** Sends a read, or a mutation that more steps may follow. */
  public Envelope.Ok send(Request request) throws InterruptedException {
    return dispatch(request, false, null);
  }

  /** Sends a read that the call can do without. It is empty if a tape in replay lacks that read. */
  public Optional<Envelope.Ok> sendOptional(Request read) throws InterruptedException {
    try {
      return Optional.of(send(read.optional()));
    } catch (Failure failure) {
      if (failure.code().equals("TAPE_MISS")) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** Sends the call's last command, whose success is the success of the call. */
  public Envelope.Ok finish(Request request) throws InterruptedException {
    return dispatch(request, true, null);
  }

  /**
   * Sends a command that is aimed by what the one before it saw.
   *
   * @return false, with nothing written, if the runner had to be restarted in between, or, once in
   *     a call, was busy and had to be waited for
   */
  public boolean sendUnlessRestarted(Request request, boolean last) throws InterruptedException {
    try {
      dispatch(request, last, dispatcher.runner().id());
      return true;
    } catch (StaleAimException e) {
      return false;
    }
  }

  private Envelope.Ok dispatch(Request stated, boolean ends, @Nullable String onlyRunner)
      throws InterruptedException {
    requireOpen();
    Request request = taps == TapMode.XCTEST ? stated.withXctestTaps() : stated;
    if (events.observing()) {
      dispatcher.claim(); // The runner and its log are known only to the owner.
      events.onCommand(request);
    }
    boolean last = ends && !morePartsFollow;
    return conclude(dispatcher.dispatch(request, new Step(request, last, onlyRunner)), last);
  }

  /** Runs the steps of a plan. If more plans follow, none of its commands is the call's last. */
  public void runPart(Plan.Steps part, boolean more) throws InterruptedException {
    morePartsFollow = more;
    try {
      part.run(this);
    } finally {
      morePartsFollow = false;
    }
  }

  /** Where to tell what the call sees, for the trace. */
  public CallObserver observer() {
    return events;
  }

  /** Shows the trace a snapshot that the call took, and returns it. */
  public Snapshot saw(Snapshot snapshot) {
    events.onScreen(snapshot);
    return snapshot;
  }

  /** Tells the runner that is up now from every other. */
  public String runnerId() throws InterruptedException {
    return dispatcher.runner().id();
  }

  /** Adds a sentence to the receipt's warnings. */
  public void warn(String warning) {
    if (!warnings.contains(warning)) {
      warnings.add(warning);
    }
  }

  /** Sets the data of the receipt, in place of that of the last reply. */
  public void report(ObjectNode result) {
    data = Json.text(result);
  }

  /** Whether {@link #simctl} can work: an attached runner's simulator may be unknown. */
  public boolean hasSimctl() {
    return session.simctl().isPresent();
  }

  /** Runs a mutating {@code simctl} command, once. */
  public void simctl(Simctl.Command command, boolean last) throws InterruptedException {
    simctl(command.verb());
    // A runner that started, or restarted, later would push the app into the background.
    dispatcher.runner();
    if (session.restartable() && session.health().standing(clock()) != Evidence.Standing.WARM) {
      send(Request.uptime());
    }
    simctlWithoutRunner(command, last);
  }

  /** The same as the simulator's owner, whether or not a runner is up. */
  public void simctlWithoutRunner(Simctl.Command command, boolean last)
      throws InterruptedException {
    Simctl simctl = simctl(command.verb());
    claim();
    runChild(command.verb(), last, tag -> dispatcher.run(simctl, command, tag));
  }

  /** Starts or stops the {@link #video}. That needs no runner, and leaves others the simulator. */
  public void recorderStep(BiFunction<Simctl, Duration, Child.Result> step)
      throws InterruptedException {
    Simctl simctl = simctl("io");
    runChild("io", true, tag -> dispatcher.run("io", tag, timeout -> step.apply(simctl, timeout)));
  }

  public VideoRecorder video() {
    return video;
  }

  /** Becomes the simulator's owner and ends its runner, as before a shutdown. */
  public void stopRunner() throws InterruptedException {
    if (!session.restartable()) {
      throw Failure.badInput("That would end the runner, which belongs to someone else.");
    }
    claim();
    session.stopRunner(allowance.deadline());
  }

  private void runChild(String verb, boolean ends, Function<ChildTag, Child.Result> child)
      throws InterruptedException {
    boolean last = ends && !morePartsFollow;
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedException();
    }
    if (allowance.deadline().expired()) {
      throw Failure.of(Row.DEADLINE_BEFORE_SEND, "No time was left to run simctl " + verb + ".");
    }
    Child.Result result = child.apply(intendChild(verb, last));
    Failure failure = failureOf(verb, result).orElse(null);
    steps.record(failure == null ? 1 : 0, failure, last);
  }

  /**
   * Runs a {@code simctl} command that only reads. What its exit means is for the caller to say.
   */
  public Child.Result askSimctl(Simctl.Command command) {
    return dispatcher.run(simctl(command.verb()), command, null);
  }

  /** Runs a program as the call's last step. The function gives its failure, if it has one. */
  public void program(Function<ChildTag, Optional<Failure>> program) throws InterruptedException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedException();
    }
    Failure failure = program.apply(intendChild("program", true)).orElse(null);
    steps.record(failure == null || failure.dispatched() == Dispatched.YES ? 1 : 0, failure, true);
  }

  /** Stores the intent to start a child, with the tag by which it can be found if we are killed. */
  private ChildTag intendChild(String name, boolean last) {
    String id = UUID.randomUUID().toString();
    steps.intend(
        this::requireOpen,
        new Intent(
            name, id, 1, last, steps.inDoubt(), null, null, 0, true, ChildTag.available(), null));
    return new ChildTag(session.identity(), id);
  }

  public String udid() {
    return simctl("This call").udid();
  }

  private Simctl simctl(String verb) {
    return session
        .simctl()
        .orElseThrow(
            () ->
                Failure.of(
                    Row.SIMCTL_UNAVAILABLE,
                    verb + " needs simctl, and this runner's simulator is not known."));
  }

  private static Optional<Failure> failureOf(String verb, Child.Result result) {
    Optional<Row> row;
    if (result instanceof Child.Exited exited) {
      row = SimctlJudge.of(exited.status(), exited.stderr());
    } else if (result instanceof Child.NotStarted) {
      row = Optional.of(Row.SIMCTL_UNAVAILABLE);
    } else {
      boolean interrupted = Thread.currentThread().isInterrupted();
      row = Optional.of(interrupted ? Row.INTERRUPTED_AFTER_WRITE : Row.SIMCTL_TIMED_OUT);
    }
    String what = "simctl " + verb + " failed: " + Simctl.describe(result);
    return row.map(found -> Failure.of(found, null, what, new Facts().command(verb, null)));
  }

  /** Becomes the simulator's owner, as {@link #inquire} needs. Starts no runner. */
  public void claim() throws InterruptedException {
    dispatcher.claim();
  }

  /** Asks about a step of an earlier call, which had performed so many steps before it. */
  public void inquire(Intent intent, int performedBefore) throws InterruptedException {
    steps.resume(performedBefore, intent.afterDoubt());
    if (!adopt(() -> session.askElsewhere(intent, this))) {
      conclude(dispatcher.inquire(intent), true);
    }
  }

  /** A whole call that another machine makes. It is empty if there is no such machine. */
  public interface Elsewhere {
    Optional<Receipt> outcome() throws InterruptedException;
  }

  /** Has another machine perform the call. The intent stays open until the result is stored. */
  public void delegate(Intent intent, Elsewhere step) throws InterruptedException {
    steps.intend(this::requireOpen, intent);
    adopt(step);
  }

  private boolean adopt(Elsewhere step) throws InterruptedException {
    Receipt receipt;
    try {
      receipt = step.outcome().orElse(null);
    } catch (Failure failure) {
      steps.add(failure.details().completedSteps(), failure.dispatched() == Dispatched.UNKNOWN);
      throw failure;
    }
    if (receipt != null) {
      steps.add(receipt.steps(), receipt.dispatched() == Dispatched.UNKNOWN);
      data = receipt.data();
      receipt.warnings().forEach(this::warn);
    }
    return receipt != null;
  }

  /** Notes an attempt that another machine made for this call, or that was made to reach it. */
  public void attempted(Attempt attempt) {
    attemptsElsewhere.add(attempt);
    observer().onAttempt(attempt);
  }

  private List<Attempt> attempts() {
    return attemptsElsewhere.isEmpty() ? dispatcher.attempts() : attemptsElsewhere;
  }

  /** What is left of the deadline. */
  public Duration remaining() {
    return allowance.deadline().remaining();
  }

  public Clock clock() {
    return allowance.clock();
  }

  /**
   * Sleeps between two polls.
   *
   * @return false, at once, if more waiting would leave too little time to read and then act
   */
  public boolean pause(Duration duration) throws InterruptedException {
    if (Durations.shorter(remaining().minus(duration), allowance.reserve())) {
      return false;
    }
    clock().sleep(duration);
    return true;
  }

  /** The result so far, as that of a call that succeeded. */
  public Receipt receipt() {
    return new Receipt(
        steps.dispatched(), steps.performed(), false, null, data, attempts(), warnings);
  }

  /** Gives anything that was thrown during the call the verdict of the whole call. */
  Failure disclose(Throwable thrown) {
    return steps.disclose(Failure.from(thrown).with(facts -> facts.attempts(attempts())));
  }

  private Envelope.Ok conclude(FinishedCommand done, boolean last) {
    Failure failure = done.verdict() instanceof Decision.Fail fail ? done.failure(fail) : null;
    if (done.request().traits().mutating()) {
      steps.record(done.performed(), failure, last);
    } else if (failure != null) {
      throw failure;
    }
    Envelope.Ok reply = ((Decision.Succeed) done.verdict()).reply();
    if (events.observing()) {
      done.recovery().ifPresent(events::onRecovery);
      if (done.request().traits().mutating()) {
        events.onReply(reply.data());
      }
    }
    if (reply.data().has("gestureFallback")) {
      warn(
          "The runner's first try at this "
              + done.request().command()
              + " reported a failure, so it made the gesture again through XCTest."
              + " The app may have received both.");
    }
    if (last) {
      data = done.request().traits().carriesText() ? "{}" : reply.json();
    }
    return reply;
  }

  /** So much time has passed since the look that a command was aimed by that it must not go. */
  private static final class StaleAimException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final class Step implements Dispatcher.SendListener {
    private final Request request;
    private final boolean last;

    /** The id of the one runner that may be sent it, or null for any. */
    private final @Nullable String only;

    Step(Request request, boolean last, @Nullable String only) {
      this.only = only;
      this.request = request;
      this.last = last;
    }

    @Override
    public void sending(String commandId, Runner runner, boolean waited, @Nullable String witness) {
      // Only once for a busy runner: on a heavy screen, each look can leave it busy again.
      if (only != null && (!only.equals(runner.id()) || (waited && !aimedAgainAfterBusy))) {
        aimedAgainAfterBusy |= waited;
        throw new StaleAimException();
      }
      Path log = runner.log().path();
      long until = clock().epochMillis() + remaining().toMillis();
      steps.intend(
          Call.this::requireOpen,
          new Intent(
              request.command(),
              commandId,
              request.steps(),
              last,
              steps.inDoubt(),
              runner.id(),
              log == null ? null : log.toString(),
              until,
              !request.throughXctest(),
              false,
              witness));
    }

    @Override
    public boolean keyed() {
      return steps.isStored();
    }

    @Override
    public void notWritten() {
      steps.notWritten();
    }
  }
}
