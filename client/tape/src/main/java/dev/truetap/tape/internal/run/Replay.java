package dev.truetap.tape.internal.run;

import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Entry;
import dev.truetap.tape.internal.format.Request;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.serve.LiveTarget;
import dev.truetap.tape.internal.serve.Miss;
import dev.truetap.tape.internal.serve.OffTape;
import dev.truetap.tape.internal.serve.Replayer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A finished {@code replay}.
 *
 * @param served how many commands the tape answered
 * @param misses each distinct miss, in order
 * @param unplayed the recorded mutations that the program never sent
 */
public record Replay(Ending ending, int served, List<Miss> misses, List<Entry> unplayed) {

  /**
   * Runs the program against the tape. {@code onMiss} hears of each distinct miss as it happens.
   */
  public static Replay run(
      Tape tape, Program program, Optional<LiveRunner> live, Consumer<Miss> onMiss)
      throws InterruptedException {
    Surroundings surroundings =
        live.map(target -> Surroundings.replaying(tape.header(), target))
            .orElseGet(() -> Surroundings.replaying(tape.header()));
    OffTape offTape =
        live.<OffTape>map(target -> new LiveTarget(target.relay())).orElse(OffTape.NOWHERE);
    Tally tally = new Tally(onMiss);
    Replayer replayer =
        new Replayer(tape.entries(), tape.header().masked(), offTape, entry -> false, tally);
    return tally.total(surroundings.run(program, replayer), replayer.unplayed());
  }

  /** Whether every request got an answer, and the tape's mutations were all asked for. */
  public boolean complete() {
    return unplayed.isEmpty()
        && misses.stream().noneMatch(miss -> miss.handling() == Miss.Handling.FAILED);
  }

  private static final class Tally implements Replayer.Listener {
    private final Consumer<Miss> onMiss;
    private final Set<String> seen = new HashSet<>();
    private final List<Miss> misses = new ArrayList<>();
    private int served;

    Tally(Consumer<Miss> onMiss) {
      this.onMiss = onMiss;
    }

    @Override
    public synchronized void answered(Request request, Optional<Entry> entry, boolean refused) {
      served += entry.isPresent() ? 1 : 0;
    }

    @Override
    public synchronized void missed(Miss miss) {
      if (seen.add(miss.actual().key() + miss.expected().map(Entry::step))) {
        misses.add(miss);
        onMiss.accept(miss);
      }
    }

    synchronized Replay total(Ending ending, List<Entry> unplayed) {
      return new Replay(ending, served, List.copyOf(misses), unplayed);
    }
  }
}
