package dev.truetap.tape.internal.blame;

import dev.truetap.tape.internal.compare.Difference;
import dev.truetap.tape.internal.compare.Segment;
import dev.truetap.tape.internal.compare.TapeComparison;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.TapeException;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.mask.Mask;
import dev.truetap.tape.internal.serve.IncomingCall;
import dev.truetap.tape.internal.serve.LiveTarget;
import dev.truetap.tape.internal.serve.MissHandler;
import dev.truetap.tape.internal.serve.Relay;
import dev.truetap.tape.internal.serve.Replayer;
import dev.truetap.tape.internal.serve.Responder;
import dev.truetap.tape.internal.serve.TapeCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Tests each reply that differs between two runs, by running the program with only that one put
 * right. First it checks that the program repeats each run on that run's own tape: if it does not,
 * something other than the replies steers it, and no patch can prove anything.
 */
public final class Blame {
  private final TapeComparison runs;
  private final Subject subject;
  private final int triesEach;
  private final Consumer<String> progress;

  /**
   * What blame found.
   *
   * @param doubt why the unpatched tapes gave no ground for any verdict, if they did not
   */
  public record Result(
      List<ProgramRun> onBadTape,
      List<ProgramRun> onGoodTape,
      Optional<String> doubt,
      List<Finding> findings) {}

  public Blame(TapeComparison runs, Subject subject, int triesEach, Consumer<String> progress) {
    this.runs = runs;
    this.subject = subject;
    this.triesEach = triesEach;
    this.progress = progress;
  }

  /** The candidates at these steps of the bad tape; all of them if no step is named. */
  public static List<Difference> select(TapeComparison runs, List<Integer> steps) {
    List<Integer> known = runs.candidates().stream().map(d -> d.badStep().orElseThrow()).toList();
    for (int step : steps) {
      if (!known.contains(step)) {
        throw new TapeException(
            "Step "
                + step
                + " of "
                + runs.bad().path()
                + " has no other reply in the good run to patch in. "
                + (known.isEmpty() ? "No step has." : "These steps have: " + known + "."));
      }
    }
    return runs.candidates().stream()
        .filter(d -> steps.isEmpty() || steps.contains(d.badStep().orElseThrow()))
        .toList();
  }

  public Result test(List<Difference> candidates) throws InterruptedException {
    List<ProgramRun> onBad = new ArrayList<>();
    List<ProgramRun> onGood = new ArrayList<>();
    Optional<String> doubt = Optional.empty();
    for (int i = 1; i <= triesEach && doubt.isEmpty() && !candidates.isEmpty(); i++) {
      doubt = control("bad", Patch.none(runs.bad()), ProgramRun.Followed.BAD, onBad);
      if (doubt.isEmpty()) {
        doubt = control("good", Patch.none(runs.good()), ProgramRun.Followed.GOOD, onGood);
      }
    }
    List<Finding> findings = new ArrayList<>();
    for (Difference candidate : candidates) {
      findings.add(
          doubt.isPresent()
              ? new Finding(candidate, Finding.Verdict.INCONCLUSIVE, doubt.get(), List.of())
              : test(candidate));
    }
    return new Result(onBad, onGood, doubt, findings);
  }

  private Optional<String> control(
      String name, Patch tape, ProgramRun.Followed wanted, List<ProgramRun> tries)
      throws InterruptedException {
    ProgramRun result = play(tape, false, "the " + name + " tape, unpatched", tries);
    return result.followed() == wanted
        ? Optional.empty()
        : Optional.of("on the " + name + " tape with no patch, " + result.why());
  }

  private Finding test(Difference candidate) throws InterruptedException {
    Patch patch = Patch.of(runs, candidate);
    String name =
        "step " + candidate.badStep().orElseThrow() + ", " + candidate.request().describe();
    List<ProgramRun> tries = new ArrayList<>();
    while (tries.size() < triesEach) {
      play(patch, true, name, tries);
      // More tries cannot settle it, and each may repeat real actions.
      if (Finding.of(candidate, tries).verdict() == Finding.Verdict.INCONCLUSIVE) {
        break;
      }
    }
    return Finding.of(candidate, tries);
  }

  /**
   * Runs the program once. An unpatched run needs only its tape, so it never reaches the live
   * target.
   */
  private ProgramRun play(Patch patch, boolean patched, String name, List<ProgramRun> tries)
      throws InterruptedException {
    RunObserver observer = new RunObserver(runs, patch);
    Optional<Relay> live = subject.reset().filter(relay -> patched);
    MissHandler missHandler =
        live.<MissHandler>map(LiveTarget::new)
            .orElseGet(
                () -> patched ? new GoodTapeFallback(runs, observer.history()) : MissHandler.NONE);
    Replayer replayer =
        new Replayer(
            patch.entries(),
            runs.bad().header().masked(),
            missHandler,
            patch.leaveAfter()::contains,
            observer);
    ProgramRun result = observer.judge(subject.run(replayer, live.isPresent()));
    tries.add(result);
    progress.accept(
        name
            + ", run "
            + tries.size()
            + " of "
            + triesEach
            + ": "
            + result.why()
            + " ("
            + result.ending().describe()
            + ")");
    return result;
  }

  /** What patching one candidate showed. */
  public record Finding(Difference candidate, Verdict verdict, String why, List<ProgramRun> tries) {

    /** Whether the good reply at this step was enough. */
    public enum Verdict {
      RECOVERED,
      NOT_RECOVERED,
      INCONCLUSIVE
    }

    /** A verdict needs every try to agree. */
    static Finding of(Difference candidate, List<ProgramRun> tries) {
      for (ProgramRun each : tries) {
        if (each.followed() == ProgramRun.Followed.UNCLEAR) {
          return new Finding(candidate, Verdict.INCONCLUSIVE, each.why(), tries);
        }
      }
      ProgramRun first = tries.get(0);
      if (tries.stream().anyMatch(each -> each.followed() != first.followed())) {
        return new Finding(
            candidate, Verdict.INCONCLUSIVE, "the same replies led to different runs", tries);
      }
      Verdict verdict =
          first.followed() == ProgramRun.Followed.GOOD ? Verdict.RECOVERED : Verdict.NOT_RECOVERED;
      return new Finding(candidate, verdict, first.why(), tries);
    }
  }

  /** The program under blame, and the live target behind it if there is one. */
  public interface Subject {

    /** Readies the next try, and returns the way to the live target if the try may use one. */
    Optional<Relay> reset() throws InterruptedException;

    /**
     * Runs the program once against a server that answers through {@code responder}.
     *
     * @param live whether its simctl calls may reach the target's simulator
     */
    Ending run(Responder responder, boolean live) throws InterruptedException;
  }

  /** With no device, a program that leaves the bad tape the way the good run went goes on there. */
  private static final class GoodTapeFallback implements MissHandler {
    private final List<Segment> segments;
    private final RequestHistory good;
    private final RequestHistory sofar;
    private final TapeCursor cursor;
    private boolean taken;

    /** Follows {@code sofar}, which grows as the program is answered. */
    GoodTapeFallback(TapeComparison runs, RequestHistory sofar) {
      this.segments = runs.goodSegments();
      this.good = RequestHistory.of(segments);
      this.sofar = sofar;
      this.cursor = new TapeCursor(runs.good().entries());
    }

    @Override
    public Optional<TapeOutcome> answer(IncomingCall call, Mask mask) throws InterruptedException {
      TapeRequest request = mask.hide(call.request());
      if (!request.kind().isProbe() && !taken) {
        if (!sofar.begins(good)) {
          return Optional.empty();
        }
        segments.get(sofar.length()).mutation().ifPresent(turn -> cursor.moveAfter(turn.last()));
      }
      Optional<TapeCursor.Answer> answer = cursor.match(request);
      if (answer.isEmpty()) {
        return Optional.empty();
      }
      if (!request.kind().isProbe()) {
        taken |= request.kind() == TapeRequest.Kind.MUTATION;
        cursor.answerStatusAs(request, answer.get().entry());
      }
      return Optional.of(answer.get().play(call, mask));
    }
  }
}
