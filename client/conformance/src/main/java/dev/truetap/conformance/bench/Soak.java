package dev.truetap.conformance.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Device;
import dev.truetap.Point;
import dev.truetap.StubSimulator;
import dev.truetap.conformance.Grid;
import dev.truetap.conformance.Harness;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.trace.TraceEvent;
import dev.truetap.internal.trace.TraceRecorder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * Makes a long run of calls with faults and restarts, and samples what the process holds. The run
 * is a number of equal laps, so that every sample is taken at the same point of the cycle.
 */
record Soak(int laps, int callsInLap, int callsToFault) {
  /** The first quarter of the laps loads classes and fills pools, and is not compared. */
  private static final int PARTS = 4;

  /**
   * What a soak saw.
   *
   * @param samples one for each lap
   * @param leftBehind processes of the stub that outlived the last device
   */
  record Report(
      VerdictCounts.Account account,
      int faults,
      int restarts,
      List<Footprint> samples,
      long leftBehind) {
    /** The medians over the second quarter of the run. */
    @JsonProperty
    Footprint early() {
      int part = Math.max(1, samples.size() / PARTS);
      return Footprint.median(samples.subList(part, 2 * part));
    }

    /** The medians over the last quarter. */
    @JsonProperty
    Footprint late() {
      int part = Math.max(1, samples.size() / PARTS);
      return Footprint.median(samples.subList(samples.size() - part, samples.size()));
    }

    boolean sound() {
      return account.doubled() == 0 && account.untrue() == 0 && leftBehind == 0;
    }

    boolean flat() {
      return late().isFlatSince(early());
    }

    String text() {
      Grid grid = new Grid("", "Heap, KiB", "Threads", "Descriptors", "Processes");
      early().addTo(grid, "Median of the second quarter");
      late().addTo(grid, "Median of the last quarter");
      Footprint.SLACK.addTo(grid, "Growth allowed");
      return String.join(
          "\n",
          String.format(
              Locale.ROOT,
              "%,d calls, %d faults, %d restarts. Taps: %,d yes, %d no, %d unknown. Failed reads: %d.",
              account.calls(),
              faults,
              restarts,
              account.yes(),
              account.no(),
              account.unknown(),
              account.failedReads()),
          String.format(
              Locale.ROOT,
              "Doubled taps: %d. Untrue verdicts: %d. Processes left behind: %d.",
              account.doubled(),
              account.untrue(),
              leftBehind),
          "",
          grid.toString());
    }
  }

  /** About this many calls, with a fault in every 100 and a restart in every 2,500. */
  static Soak of(int calls) {
    int laps = Math.max(PARTS, calls / 2_500);
    return new Soak(laps, calls / laps, 100);
  }

  /** The listener is told of each lap that has ended. */
  Report run(BenchSetup setup, IntConsumer progress) throws IOException {
    StubSimulator stub = setup.simulator();
    VerdictCounts counts = new VerdictCounts(laps * callsInLap);
    SoakFaults soakFaults = new SoakFaults(stub, counts);
    AtomicInteger restarts = new AtomicInteger();
    TraceRecorder counter =
        new TraceRecorder(event -> restarts.addAndGet(event instanceof TraceEvent.Restart ? 1 : 0));
    List<Footprint> samples = new ArrayList<>();
    try (Device device =
        setup.builder(stub).listener(counter).trace(setup.folder().resolve("soak.jsonl")).open()) {
      Random random = setup.random();
      for (int lap = 1; lap <= laps; lap++) {
        soakFaults.death(device);
        for (int call = 1; counts.calls() < lap * callsInLap; call++) {
          if (call % callsToFault == 0) {
            soakFaults.fault(device);
          } else {
            call(device, counts, random);
          }
        }
        samples.add(Footprint.now(stub));
        progress.accept(lap);
      }
    }
    int faults =
        (int)
            stub.strikes().stream()
                .filter(strike -> strike.error() == null && !"clear".equals(strike.action()))
                .count();
    long leftBehind = BenchSetup.processesOf(stub).count();
    return new Report(
        counts.settle(landed(stub), Harness.arrivedTaps(stub)),
        faults,
        restarts.get(),
        samples,
        leftBehind);
  }

  /** Where the app was tapped, which {@link StubSimulator.Effect} does not say. */
  private static List<Point> landed(StubSimulator stub) throws IOException {
    List<Point> points = new ArrayList<>();
    for (String line : Files.readAllLines(stub.folder().resolve("effects.jsonl"))) {
      JsonNode effect = Json.mapper().readTree(line);
      if (effect.path("kind").asText().equals("tap")) {
        points.add(new Point(effect.path("x").asDouble(), effect.path("y").asDouble()));
      }
    }
    return points;
  }

  private static void call(Device device, VerdictCounts counts, Random random) {
    int lot = random.nextInt(100);
    if (lot < 60) {
      counts.tap(device);
    } else if (lot < 61) {
      counts.tap(device.withKey("soak-" + counts.calls()));
    } else if (lot < 80) {
      counts.read(device::snapshot);
    } else {
      // No two selectors are alike, so that a cache of them would show.
      counts.read(() -> device.find("label~=\"Help|" + counts.calls() + "\" visible").waitFor());
    }
  }
}
