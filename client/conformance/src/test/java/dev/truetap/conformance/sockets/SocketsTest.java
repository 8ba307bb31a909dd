package dev.truetap.conformance.sockets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Device;
import dev.truetap.StubFault;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.simulation.CallShape;
import dev.truetap.conformance.simulation.Fault;
import dev.truetap.conformance.simulation.Schedule;
import dev.truetap.conformance.simulation.Schedules;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SocketsTest {
  @TempDir Path folder;

  private Context context(int size) {
    return new Context(
        "sockets", new Context.Settings("" + size, 1, Map.of("lanes", "2")), folder, line -> {});
  }

  @Test
  void theStubBehavesAsTheModelSays() throws Exception {
    Result result = new SocketsCheck(false).run(context(16));
    assertThat(result.passed()).as(result.text()).isTrue();
  }

  @Test
  void aStockRetryDoublesTheTapThatTruetapSendsOnce() throws Exception {
    long seed =
        LongStream.iterate(1, next -> next + 1)
            .filter(SocketsTest::onlyLosesTheReply)
            .findFirst()
            .orElseThrow();
    Map<ScheduledCall.ClientKind, String> outcomes = new TreeMap<>();
    try (StubPlayer rig = new StubPlayer(folder)) {
      for (ScheduledCall.ClientKind client : ScheduledCall.ClientKind.values()) {
        rig.play(new ScheduledCall(seed, client, 6));
      }
      for (ScheduledCall.Played one : rig.results()) {
        outcomes.put(one.call().client(), one.claim().verdict() + " " + one.truth().effects());
      }
    }
    assertThat(outcomes.values())
        .containsExactly("success [1]", "success [2]", "success [1]", "unknown [1]");
  }

  @Test
  void theStubAcceptsEveryFaultOfTheFullRun() {
    StubSimulator stub = StubSimulator.in(folder.resolve("stub"));
    stub.inject(
        LongStream.rangeClosed(1, 1_000)
            .mapToObj(seed -> FaultTranslator.of(Schedules.staged(seed)))
            .flatMap(Arrays::stream)
            .filter(fault -> !fault.toString().contains("blockDirect"))
            .toArray(StubFault[]::new));
    stub.inject(StubFault.of("clear"));
    try (Device device = Truetap.builder().target(stub.target()).home(folder).open()) {
      device.uptime();
    }
    assertThat(stub.strikes()).containsExactly(new StubSimulator.Strike("clear", "", null));
  }

  private static boolean onlyLosesTheReply(long seed) {
    Schedule schedule = Schedules.staged(seed);
    Fault garbage =
        new Fault.Strike(
            Fault.RequestType.MUTATION,
            StubFault.Phase.AFTER_EFFECT,
            Fault.Kind.GARBAGE,
            0,
            1,
            0,
            Fault.Memory.WHOLE,
            true);
    return schedule.shape() == CallShape.TAP
        && schedule.initialState() == Schedule.InitialState.WARM
        && schedule.faults().equals(List.of(garbage));
  }
}
