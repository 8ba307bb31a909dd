package dev.truetap.conformance.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Times several pieces of work in turns, shuffled each round, so that neither other load on the
 * machine nor their order favours one.
 */
public final class InterleavedTimer {
  private final Random random;
  private final List<Lane> lanes = new ArrayList<>();

  /** One turn, which times whichever part of it counts. */
  interface Turn {
    void take(Samples samples) throws Exception;
  }

  private record Lane(Turn turn, Samples samples) {}

  public InterleavedTimer(Random random) {
    this.random = random;
  }

  /** Enters a contender. Its samples are there after {@link #run}. */
  Samples enter(Turn turn) {
    Lane lane = new Lane(turn, new Samples());
    lanes.add(lane);
    return lane.samples();
  }

  /** Enters a contender whose whole turn counts. */
  public Samples time(Samples.Work work) {
    return enter(samples -> samples.time(work));
  }

  /** Runs the rounds, and keeps the samples of those after the warm-up. */
  public void run(int warmUp, int measured) throws Exception {
    for (int round = 0; round < warmUp + measured; round++) {
      Collections.shuffle(lanes, random);
      for (Lane lane : lanes) {
        if (round == warmUp) {
          lane.samples().clear();
        }
        lane.turn().take(lane.samples());
      }
    }
  }
}
