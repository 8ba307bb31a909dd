package dev.truetap.cli.internal.mcp;

import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.mcp.internal.SimulatorSource;
import java.util.List;

/** The simulators of a Grid: those that {@code --device} names, or else any one. */
record GridSimulators(Invocation in, String url) implements SimulatorSource {
  private static final Target ANY = Target.simulator("any");

  @Override
  public List<Target> defaults() {
    return List.of(offers().stream().map(Offer::target).findFirst().orElse(ANY));
  }

  /** A Grid lists its simulators to no client. */
  @Override
  public List<Offer> offers() {
    return in.gridDevices().stream()
        .map(udid -> new Offer(udid, udid, "On the Grid", "iOS", Target.simulator(udid)))
        .toList();
  }

  @Override
  public Truetap builder(Target target) {
    return in.onGrid(
        url, target instanceof Target.Simulator one && !one.equals(ANY) ? one.device() : null);
  }
}
