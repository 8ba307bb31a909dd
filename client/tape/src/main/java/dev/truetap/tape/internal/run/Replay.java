package dev.truetap.tape.internal.run;

import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.serve.LiveTarget;
import dev.truetap.tape.internal.serve.Miss;
import dev.truetap.tape.internal.serve.MissHandler;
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
public record Replay(Ending ending, int served, List<Miss> misses, List<TapeEntry> unplayed) {

  /**
   * Runs the program against the tape. {@code onMiss} hears of each distinct miss as it happens.
   */
  public static Replay run(
      Tape tape, Program program, Optional<LiveRunner> live, Consumer<Miss> onMiss)
      throws InterruptedException {
    ProgramSetup setup =
        live.map(target -> ProgramSetup.replaying(tape.header(), target))
            .orElseGet(() -> ProgramSetup.replaying(tape.header()));
    MissHandler missHandler =
        live.<MissHandler>map(target -> new LiveTarget(target.relay())).orElse(MissHandler.NONE);
    Tally tally = new Tally(onMiss);
    Replayer replayer =
        new Replayer(tape.entries(), tape.header().masked(), missHandler, entry -> false, tally);
    return tally.total(setup.run(program, replayer), replayer.unplayed());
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
    public synchronized void answered(
        TapeRequest request, Optional<TapeEntry> entry, boolean refused) {
      served += entry.isPresent() ? 1 : 0;
    }

    @Override
    public synchronized void missed(Miss miss) {
      if (seen.add(miss.actual().key() + miss.expected().map(TapeEntry::step))) {
        misses.add(miss);
        onMiss.accept(miss);
      }
    }

    synchronized Replay total(Ending ending, List<TapeEntry> unplayed) {
      return new Replay(ending, served, List.copyOf(misses), unplayed);
    }
  }
}
