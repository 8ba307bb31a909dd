package dev.truetap.conformance.sockets;

import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Grid;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Oracle;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.oracle.Violation;
import dev.truetap.conformance.simulation.Client;
import dev.truetap.conformance.simulation.Schedules;
import dev.truetap.conformance.simulation.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Stages schedules on the stub, judges them, and compares the model with what really happened. */
public final class SocketsCheck implements Check {
  /** A busy machine can make a reply late. Each differing call is played again with more time. */
  private static final List<Integer> STRETCHES = List.of(3, 6);

  private final boolean compare;

  record Score(ScheduledCall.ClientKind client, long succeeded, long doubled, long undecided) {}

  /**
   * The counts of a run.
   *
   * @param differedAtFirst the calls that were played again, as they first went
   * @param scoresWithRestarts the same when every runner that dies is started again
   * @param differing those that differed from the model every time
   */
  record Findings(
      int schedules,
      Map<Violation, Integer> violations,
      List<Match> differedAtFirst,
      List<Match> differing,
      List<Score> scores,
      List<Score> scoresWithRestarts) {}

  /** With {@code compare}, the other clients play the same schedules too. */
  public SocketsCheck(boolean compare) {
    this.compare = compare;
  }

  @Override
  public String name() {
    return compare ? "compare" : "sockets";
  }

  @Override
  public String summary() {
    return compare
        ? "The same, and two tables of how other clients fare on those schedules."
        : "Schedules over real sockets, against the model (quick: 40; full: 1,000). -Dlanes=N";
  }

  @Override
  public boolean byDefault() {
    return !compare;
  }

  @Override
  public Result run(Context context) throws Exception {
    int size = context.size(40, 1_000);
    List<ScheduledCall> calls = new ArrayList<>();
    List<ScheduledCall.ClientKind> clients =
        compare
            ? List.of(ScheduledCall.ClientKind.values())
            : List.of(ScheduledCall.ClientKind.TRUETAP);
    for (ScheduledCall.ClientKind client : clients) {
      LongStream.range(0, size)
          .forEach(i -> calls.add(new ScheduledCall(context.seed() + i, client, 1)));
    }
    List<ScheduledCall.Played> played = play(calls, context.folder().resolve("first"), context);
    Map<Violation, Integer> violations = new TreeMap<>();
    List<Match> differedAtFirst = differing(played, violations);
    List<Match> differing = differedAtFirst;
    for (int stretch : STRETCHES) {
      List<ScheduledCall> again =
          differing.stream()
              .map(one -> new ScheduledCall(one.seed(), ScheduledCall.ClientKind.TRUETAP, stretch))
              .toList();
      Path folder = context.folder().resolve("again-" + stretch);
      differing = differing(play(again, folder, context), violations);
    }
    for (Match match : differing) {
      if (match.violations().contains(Violation.NEEDLESS_UNKNOWN)) {
        violations.merge(Violation.NEEDLESS_UNKNOWN, 1, Integer::sum);
      }
    }
    List<Score> scores = clients.stream().map(client -> score(client, played)).toList();
    List<Score> withRestarts = List.of();
    if (compare) {
      List<ScheduledCall.Played> revived = playRevived(played, violations, context);
      withRestarts = clients.stream().map(client -> score(client, revived)).toList();
    }
    Findings findings =
        new Findings(size, violations, differedAtFirst, differing, scores, withRestarts);
    return new Result(violations.isEmpty() && differing.isEmpty(), text(findings), findings);
  }

  /** The same calls, of which those that can kill their runner are played again with restarts. */
  private static List<ScheduledCall.Played> playRevived(
      List<ScheduledCall.Played> first, Map<Violation, Integer> violations, Context context)
      throws Exception {
    List<ScheduledCall> deadly =
        first.stream()
            .map(ScheduledCall.Played::call)
            .filter(ScheduledCall::killsRunner)
            .map(call -> new ScheduledCall(call.seed(), call.client(), 1, true))
            .toList();
    List<ScheduledCall.Played> all =
        new ArrayList<>(play(deadly, context.folder().resolve("revived"), context));
    all.stream()
        .filter(one -> one.call().client() == ScheduledCall.ClientKind.TRUETAP)
        .flatMap(one -> Oracle.judge(one.claim(), one.truth()).stream())
        .forEach(violation -> violations.merge(violation, 1, Integer::sum));
    first.stream().filter(one -> !one.call().killsRunner()).forEach(all::add);
    return all;
  }

  /** Lack of time can explain an {@code unknown}. Every other violation counts, in every round. */
  private static List<Match> differing(
      List<ScheduledCall.Played> played, Map<Violation, Integer> counts) {
    List<Match> differing = new ArrayList<>();
    for (ScheduledCall.Played one : played) {
      if (one.call().client() == ScheduledCall.ClientKind.TRUETAP) {
        Match match = Match.of(one);
        match.violations().stream()
            .filter(violation -> violation != Violation.NEEDLESS_UNKNOWN)
            .forEach(violation -> counts.merge(violation, 1, Integer::sum));
        if (!match.agrees() || !match.violations().isEmpty()) {
          differing.add(match);
        }
      }
    }
    return differing;
  }

  private static Score score(ScheduledCall.ClientKind client, List<ScheduledCall.Played> played) {
    List<ScheduledCall.Played> own =
        played.stream().filter(one -> one.call().client() == client).toList();
    return new Score(
        client,
        own.stream().filter(one -> one.claim().verdict() == Claim.Verdict.SUCCESS).count(),
        own.stream()
            .filter(
                one -> Oracle.judge(one.claim(), one.truth()).contains(Violation.DOUBLED_EFFECT))
            .count(),
        own.stream().filter(one -> one.claim().verdict() == Claim.Verdict.UNKNOWN).count());
  }

  private static String text(Findings findings) {
    Grid counts = new Grid("Of " + findings.schedules() + " schedules over real sockets", "Count");
    for (Violation violation : Violation.values()) {
      counts.row("violation: " + violation, findings.violations().getOrDefault(violation, 0));
    }
    List<Match> first = findings.differedAtFirst();
    counts
        .row("matched the model at once", findings.schedules() - first.size())
        .row("matched it when given more time", first.size() - findings.differing().size())
        .row("never matched it", findings.differing().size())
        .row(
            "unknown at first, where the model was not",
            first.stream()
                .filter(one -> one.violations().contains(Violation.NEEDLESS_UNKNOWN))
                .count());
    return counts
        + "\n"
        + table("Client", findings.scores())
        + (findings.scoresWithRestarts().isEmpty()
            ? ""
            : "\n"
                + table("Client, with every dead runner restarted", findings.scoresWithRestarts()))
        + first.stream().map(one -> "\nAt first: " + one).collect(Collectors.joining())
        + findings.differing().stream().map(one -> "\nStill: " + one).collect(Collectors.joining());
  }

  private static Grid table(String title, List<Score> scores) {
    Grid table = new Grid(title, "Succeeded", "Doubled effects", "Left undecided");
    for (Score score : scores) {
      table.row(score.client().title(), score.succeeded(), score.doubled(), score.undecided());
    }
    return table;
  }

  /** Runs the calls on several simulators at once, since most of a call is waiting. */
  private static List<ScheduledCall.Played> play(
      List<ScheduledCall> calls, Path folder, Context context) throws Exception {
    int lanes = Math.min(calls.size(), context.count("lanes", 4));
    Queue<ScheduledCall> waiting = new ConcurrentLinkedQueue<>(calls);
    AtomicInteger done = new AtomicInteger();
    List<Callable<List<ScheduledCall.Played>>> work = new ArrayList<>();
    for (int lane = 1; lane <= lanes; lane++) {
      Path own = folder.resolve("lane-" + lane);
      work.add(
          () -> {
            try (StubPlayer rig = new StubPlayer(own)) {
              for (ScheduledCall call = waiting.poll(); call != null; call = waiting.poll()) {
                rig.play(call);
                context.progress(done.incrementAndGet(), calls.size());
              }
              return rig.results();
            } finally {
              waiting.clear(); // A lane that fails stops the others.
            }
          });
    }
    return Harness.inParallel(work).stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingLong(one -> one.call().seed()))
        .toList();
  }

  /** Truetap's call on the stub, beside the model's run of the same schedule. */
  private record Match(long seed, Claim real, Truth realTruth, Claim model, Truth modelTruth) {
    static Match of(ScheduledCall.Played played) {
      Simulation model = new Simulation(played.call().schedule(), Client.TRUETAP);
      return new Match(
          played.call().seed(), played.claim(), played.truth(), model.claim(), model.truth());
    }

    boolean agrees() {
      return real.verdict() == model.verdict() && realTruth.effects().equals(modelTruth.effects());
    }

    /**
     * An {@code unknown} is needless here if the model decided the same schedule, or could have.
     */
    Set<Violation> violations() {
      boolean decidable = model.verdict() != Claim.Verdict.UNKNOWN || modelTruth.decidable();
      return Oracle.judge(
          real,
          new Truth(
              realTruth.effects(),
              realTruth.mostArrivals(),
              decidable,
              realTruth.late(),
              realTruth.overspent()));
    }

    @Override
    public String toString() {
      return "Seed %d: %s%n  stub:  %s, effects %s %s%n  model: %s, effects %s%n"
          .formatted(
              seed,
              Schedules.staged(seed),
              real,
              realTruth.effects(),
              violations(),
              model,
              modelTruth.effects());
    }
  }
}
