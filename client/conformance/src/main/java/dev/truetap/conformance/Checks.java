package dev.truetap.conformance;

import dev.truetap.conformance.arms.ArmsCheck;
import dev.truetap.conformance.bench.BenchCheck;
import dev.truetap.conformance.bench.SoakCheck;
import dev.truetap.conformance.contract.ContractCheck;
import dev.truetap.conformance.flow.FlowScale;
import dev.truetap.conformance.grid.GridArms;
import dev.truetap.conformance.grid.GridLoginCheck;
import dev.truetap.conformance.screens.ScreensCheck;
import dev.truetap.conformance.simulation.SimulationCheck;
import dev.truetap.conformance.sockets.SocketsCheck;
import dev.truetap.conformance.tape.ProxyContractCheck;
import dev.truetap.conformance.tape.ReplayScalingCheck;
import java.util.ArrayList;
import java.util.List;

/** The entries of the command, in the order in which they run. */
final class Checks {
  private Checks() {}

  static List<Check> all() {
    List<Check> checks = new ArrayList<>();
    checks.add(new ContractCheck());
    checks.add(new ArmsCheck());
    checks.add(new GridArms());
    checks.add(new GridLoginCheck());
    checks.add(new SimulationCheck());
    checks.add(new SocketsCheck(false));
    checks.add(new SocketsCheck(true));
    checks.add(new ScreensCheck());
    checks.add(new LookupCheck());
    checks.add(new BenchCheck());
    checks.add(new SoakCheck());
    checks.add(new ProxyContractCheck());
    checks.add(new ReplayScalingCheck());
    checks.add(new FlowScale());
    return checks;
  }
}
