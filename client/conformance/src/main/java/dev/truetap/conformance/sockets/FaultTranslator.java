package dev.truetap.conformance.sockets;

import dev.truetap.StubFault;
import dev.truetap.conformance.simulation.Fault;
import dev.truetap.conformance.simulation.Schedule;
import dev.truetap.internal.text.WireNames;
import java.time.Duration;

/** A schedule's faults as lines of the stub's fault script. */
final class FaultTranslator {
  private FaultTranslator() {}

  static StubFault[] of(Schedule schedule) {
    return schedule.faults().stream().map(FaultTranslator::line).toArray(StubFault[]::new);
  }

  /** The longest that one strike of the schedule can hold a command back. */
  static Duration longestDelay(Schedule schedule) {
    return Duration.ofMillis(
        schedule.faults(Fault.Strike.class).stream()
            .filter(Fault.Strike::holdsBack)
            .mapToLong(Fault.Strike::amount)
            .max()
            .orElse(0));
  }

  private static StubFault line(Fault fault) {
    if (fault instanceof Fault.DirectBlocked) {
      return StubFault.of("blockDirect");
    }
    if (fault instanceof Fault.StartFails) {
      return StubFault.of("exit").with("tool", "xcodebuild").with("status", 65);
    }
    if (!(fault instanceof Fault.Strike strike)) {
      throw new IllegalArgumentException("The stub cannot stage " + fault);
    }
    String command =
        switch (strike.type()) {
          case MUTATION -> "mutating";
          case READ -> "read";
          case STATUS -> "status";
          case UPTIME -> "uptime";
          case FENCE -> "fence";
          case WITNESS -> "witness";
          case SIMCTL -> throw new IllegalArgumentException("The stub cannot stage " + fault);
        };
    StubFault line =
        kind(strike)
            .with("command", command)
            .with("phase", WireNames.camel(strike.phase()))
            .with("skip", strike.skip())
            .with("log", strike.logged())
            .times(strike.times());
    return switch (strike.memory()) {
      case WHOLE -> line;
      case NO_REPLY -> line.with("journal", "noReply");
      case EVICTED -> line.with("journal", "evict");
    };
  }

  private static StubFault kind(Fault.Strike strike) {
    String code = strike.kind().code();
    if (code != null) {
      return StubFault.of("error").with("code", code);
    }
    StubFault named = StubFault.of(WireNames.camel(strike.kind()));
    StubFault shut = StubFault.of("close").with("refuseAfter", true);
    return switch (strike.kind()) {
      case PROXY_ERROR -> StubFault.of("http").with("status", 503);
      case SHUT_PORT -> strike.amount() < 0 ? shut : shut.with("millis", strike.amount());
      case LATE, DELAY -> named.with("millis", strike.amount());
      case UNUSABLE -> StubFault.of("data").with("body", "[]");
      case FAIL_STEP -> named.with("step", strike.amount());
      default -> named;
    };
  }
}
