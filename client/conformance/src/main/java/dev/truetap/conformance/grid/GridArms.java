package dev.truetap.conformance.grid;

import dev.truetap.StubFault;
import dev.truetap.StubFault.Phase;
import dev.truetap.StubSimulator;
import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Grid;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.grid.CallerProcess.Seat;
import dev.truetap.conformance.oracle.Claim;
import dev.truetap.conformance.oracle.Oracle;
import dev.truetap.conformance.oracle.Truth;
import dev.truetap.conformance.oracle.Violation;
import dev.truetap.internal.text.WireNames;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Kills each part of a real Grid in the middle of a tap, starts it again, and repeats the tap's key
 * from a new process. One kill serves eight arms: each client is held at each moment, on a
 * simulator of its own.
 */
public final class GridArms implements Check {
  /** Long enough for all eight taps to get there, and short of the runner's own time limit. */
  private static final Duration HOLD = Duration.ofSeconds(20);

  private static final List<String> VICTIMS = List.of("client", "server", "node", "hub");
  private static final List<GridCallers.Kind> KINDS = List.of(GridCallers.Kind.values());
  private static final List<Moment> MOMENTS = List.of(Moment.values());

  /** Where the runner holds a tap while the kill happens. */
  private enum Moment {
    AIMING("snapshot", Phase.AFTER_ACCEPT),
    BEFORE_ACCEPT("tap", Phase.BEFORE_ACCEPT),
    AFTER_ACCEPT("tap", Phase.AFTER_ACCEPT),
    AFTER_EFFECT("tap", Phase.AFTER_EFFECT);

    private final String command;
    private final Phase phase;

    Moment(String command, Phase phase) {
      this.command = command;
      this.phase = phase;
    }
  }

  /**
   * How one arm went.
   *
   * @param fired whether the kill came while the tap was held
   * @param first what the client said, unless it was killed
   * @param again what the same key gave afterwards
   */
  record Outcome(
      String arm,
      boolean fired,
      @Nullable Claim first,
      Claim again,
      int effects,
      Set<Violation> violations,
      boolean passed) {}

  @Override
  public String name() {
    return "grid-arms";
  }

  @Override
  public String summary() {
    return "Kills a real Grid's hub, node, server and client mid-tap. -Dvictim=hub picks one.";
  }

  @Override
  public Result run(Context context) throws Exception {
    String wanted = context.option("victim", "");
    if (!wanted.isEmpty() && !VICTIMS.contains(wanted)) {
      return new Result(false, "-Dvictim must be one of " + VICTIMS + ".", List.of());
    }
    List<Outcome> outcomes = new ArrayList<>();
    Path app = Harness.file("fixtures/apps/counter.json");
    int count = MOMENTS.size() * KINDS.size();
    try (LoopbackFarm farm = new LoopbackFarm(context.folder(), app, 1, count)) {
      farm.start();
      for (String victim : wanted.isEmpty() ? VICTIMS : List.of(wanted)) {
        List<Outcome> round = round(farm, victim, context.folder());
        context.say(victim + "\n" + table(round));
        outcomes.addAll(round);
      }
    }
    List<Outcome> failed = outcomes.stream().filter(one -> !one.passed()).toList();
    String details = failed.stream().map(one -> "\n" + one).collect(Collectors.joining());
    return new Result(failed.isEmpty(), table(outcomes) + details, outcomes);
  }

  private static Grid table(List<Outcome> outcomes) {
    Grid table = new Grid("Arm", "Fired", "The client said", "Its key again", "Effects", "Result");
    for (Outcome one : outcomes) {
      table.row(
          one.arm(),
          one.fired() ? "yes" : "NO",
          one.first() == null ? "(killed)" : one.first().verdict(),
          one.again().verdict(),
          one.effects(),
          one.passed() ? "passed" : "FAILED");
    }
    return table;
  }

  private static Moment moment(int seat) {
    return MOMENTS.get(seat % MOMENTS.size());
  }

  private static List<Outcome> round(LoopbackFarm farm, String victim, Path folder)
      throws IOException, InterruptedException {
    List<Seat> seats = new ArrayList<>();
    for (StubSimulator stub : farm.simulators()) {
      seats.add(new Seat(KINDS.get(seats.size() / MOMENTS.size()), stub));
      for (String record : List.of("effects.jsonl", "requests.jsonl", "fired.jsonl")) {
        Files.write(stub.folder().resolve(record), new byte[0]);
      }
    }
    try (CallerProcess first = callers(farm, folder.resolve(victim + "-first"), victim, seats)) {
      holdTaps(farm, first, seats);
      Deadline landed = Deadline.after(HOLD.plusSeconds(5));
      List<Boolean> held = new ArrayList<>();
      for (Seat seat : seats) {
        held.add(first.claim(seat).isEmpty());
      }
      boolean killed = killAndRestart(farm, victim, first);
      farm.await("what was held to land", landed::expired);
      farm.awaitFreeSlots();
      List<Truth> between =
          seats.stream().map(seat -> truth(seat, seat.kind() == GridCallers.Kind.LIBRARY)).toList();
      try (CallerProcess again = callers(farm, folder.resolve(victim + "-again"), victim, seats)) {
        again.signal(GridCallers.GO);
        again.signal(GridCallers.BACK);
        again.awaitEnd();
        List<Outcome> outcomes = new ArrayList<>();
        for (int i = 0; i < seats.size(); i++) {
          Seat seat = seats.get(i);
          String arm =
              victim + "-" + WireNames.camel(seat.kind()) + "-" + WireNames.camel(moment(i));
          outcomes.add(
              judge(
                  arm,
                  killed && held.get(i),
                  first.claim(seat).orElse(null),
                  between.get(i),
                  again.claim(seat).orElseThrow(),
                  truth(seat, true)));
        }
        return outcomes;
      }
    }
  }

  private static CallerProcess callers(LoopbackFarm farm, Path folder, String key, List<Seat> seats)
      throws IOException {
    return new CallerProcess(
        folder, CallerProcess.prepare(folder, farm.url().toString(), key, seats).start());
  }

  private static void holdTaps(LoopbackFarm farm, CallerProcess callers, List<Seat> seats)
      throws IOException {
    farm.await(
        "the callers in " + callers.folder(),
        () ->
            !callers.process().isAlive()
                || seats.stream()
                    .allMatch(
                        seat ->
                            Files.exists(GridCallers.ready(callers.folder(), seat.stub().udid()))));
    if (!callers.process().isAlive()) {
      throw new AssertionError(
          "The callers ended before their taps. See " + callers.folder() + ".");
    }
    for (int i = 0; i < seats.size(); i++) {
      StubSimulator stub = seats.get(i).stub();
      stub.inject(delay(moment(i).command, moment(i).phase));
      // Or the server would settle the overdue tap by these, before the kill.
      for (String question : List.of("status", "fence", "witness")) {
        stub.inject(delay(question, Phase.BEFORE_ACCEPT).always());
      }
    }
    callers.signal(GridCallers.GO);
    farm.await(
        "every tap to be held",
        () ->
            IntStream.range(0, seats.size())
                .allMatch(i -> isHeld(seats.get(i).stub(), moment(i).command)));
  }

  private static StubFault delay(String command, Phase phase) {
    return StubFault.on(command, phase, "delay").with("millis", HOLD.toMillis());
  }

  private static boolean isHeld(StubSimulator stub, String command) {
    List<String> ids =
        stub.arrivals().stream()
            .filter(arrival -> command.equals(arrival.command()))
            .map(arrival -> String.valueOf(arrival.commandId()))
            .toList();
    return stub.strikes().stream()
        .anyMatch(
            strike ->
                "delay".equals(strike.action())
                    && ids.contains(String.valueOf(strike.commandId())));
  }

  /** Returns whether the victim lived until then. */
  private static boolean killAndRestart(LoopbackFarm farm, String victim, CallerProcess callers)
      throws IOException, InterruptedException {
    boolean killed =
        LoopbackFarm.kill(
            switch (victim) {
              case "client" -> callers.process();
              case "server" -> farm.release(LoopbackFarm.server(0));
              case "node" -> farm.release(LoopbackFarm.node(0));
              default -> farm.release(LoopbackFarm.HUB);
            });
    farm.simulators().forEach(stub -> stub.inject(StubFault.of("clear")));
    switch (victim) {
      case "client" -> {
        return killed;
      }
      case "server" -> farm.startServer(0);
      case "node" -> farm.startNode(0);
      default -> farm.startHub();
    }
    farm.awaitListening();
    callers.signal(GridCallers.BACK);
    callers.awaitEnd();
    return killed;
  }

  private static Truth truth(Seat seat, boolean decidable) {
    List<String> taps = Harness.arrivedTaps(seat.stub());
    int mostArrivals =
        taps.stream().mapToInt(id -> Collections.frequency(taps, id)).max().orElse(0);
    return new Truth(
        List.of(seat.stub().count("increment")), mostArrivals, decidable, false, false);
  }

  /** The runner lives through every arm, so in the end each key must give its one tap. */
  private static Outcome judge(
      String arm, boolean fired, @Nullable Claim first, Truth between, Claim again, Truth atLast) {
    Set<Violation> violations = EnumSet.noneOf(Violation.class);
    if (first != null) {
      violations.addAll(Oracle.judge(first, between));
    }
    violations.addAll(Oracle.judge(again, atLast));
    boolean passed = fired && violations.isEmpty() && again.verdict() == Claim.Verdict.SUCCESS;
    return new Outcome(arm, fired, first, again, atLast.effects().get(0), violations, passed);
  }
}
