package dev.truetap.cli.internal.mcp;

import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.internal.session.Simulators;
import dev.truetap.internal.session.Toolchain;
import dev.truetap.internal.stub.StubFolder;
import dev.truetap.mcp.internal.SimulatorSource;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The simulators of this machine, or of the stub if the options name that. */
record LocalSimulators(Invocation in) implements SimulatorSource {
  @Override
  public List<Target> defaults() {
    return in.targets().size() > 1 ? in.targets() : List.of(in.target());
  }

  @Override
  public List<Offer> offers() {
    Target first = in.targets().isEmpty() ? null : in.targets().get(0);
    if (first instanceof Target.Attached) {
      return List.of();
    }
    if (first instanceof Target.Stub stub) {
      StubFolder folder = StubFolder.of(stub, in.home());
      return offers(
          Toolchain.in(folder.tools()),
          udid -> new Target.Stub(stub.folder(), folder.udids().indexOf(udid)));
    }
    Path xctestrun =
        first instanceof Target.Simulator simulator
            ? simulator.xctestrun()
            : in.xctestrun()
                .or(() -> in.environment().get("TRUETAP_XCTESTRUN").map(Path::of))
                .orElse(null);
    return offers(
        Toolchain.onPath(in.environment()), udid -> new Target.Simulator(udid, xctestrun));
  }

  private List<Offer> offers(Toolchain tools, Function<String, Target> target) {
    return new Simulators(tools.xcrun(), in.timeout())
        .list().stream()
            .map(
                one ->
                    new Offer(
                        one.udid(),
                        one.name(),
                        one.state(),
                        one.runtime(),
                        target.apply(one.udid())))
            .toList();
  }

  @Override
  public Truetap builder(Target target) {
    return in.builder(target);
  }
}
