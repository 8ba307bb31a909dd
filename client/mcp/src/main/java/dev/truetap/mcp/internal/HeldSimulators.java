package dev.truetap.mcp.internal;

import dev.truetap.Device;
import dev.truetap.Target;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.pool.Lease;
import dev.truetap.internal.pool.Pool;
import dev.truetap.internal.session.Simulators;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.trace.TraceEvent;
import dev.truetap.internal.trace.TraceRecorder;
import dev.truetap.internal.trace.TraceWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The simulators of one server. None is leased before a call needs it: a client starts its servers
 * long before a simulator is booted.
 */
final class HeldSimulators implements AutoCloseable {
  private static final Duration WAIT_FOR_A_FREE_ONE = Duration.ofSeconds(30);

  private final Server.Host host;
  private final Consumer<String> onLease;
  private final List<HeldSimulator> known = new CopyOnWriteArrayList<>();
  private final Map<String, HeldSimulator> byGivenName = new HashMap<>();
  private final Map<Target, TraceWriter> flowTraces = new HashMap<>();
  private @Nullable HeldSimulator last;
  private volatile Consumer<TraceEvent> listener = event -> {};

  /** The consumer gets the identity of each simulator as it is leased. */
  HeldSimulators(Server.Host host, Consumer<String> onLease) {
    this.host = host;
    this.onLease = onLease;
  }

  /** Who hears the events of every device from now on. */
  void listen(Consumer<TraceEvent> events) {
    listener = events;
  }

  List<HeldSimulator> held() {
    return known.stream().filter(HeldSimulator::held).toList();
  }

  /** The named simulator. Without a name: the one that is held, or was last, or a default one. */
  HeldSimulator lease(Optional<String> name) throws InterruptedException {
    Optional<HeldSimulator> used = find(name);
    HeldSimulator simulator;
    if (used.isPresent()) {
      simulator = used.get().held() ? used.get() : leaseOneOf(List.of(used.get().target()));
    } else if (name.isPresent()) {
      simulator = leaseOneOf(List.of(offer(name.get()).target()));
    } else {
      simulator = leaseOneOf(host.simulators().defaults());
    }
    name.ifPresent(given -> byGivenName.put(given, simulator));
    last = simulator;
    return simulator;
  }

  /** The same, but only among those that were used. It leases nothing. */
  Optional<HeldSimulator> find(Optional<String> name) {
    if (name.isPresent()) {
      return Optional.ofNullable(byGivenName.get(name.get()))
          .or(() -> withIdentity(name.get()))
          .or(() -> withIdentity(offer(name.get()).udid()));
    }
    List<HeldSimulator> held = held();
    if (held.size() > 1) {
      throw Failure.badInput(
          "This server holds several simulators, so give device. They are "
              + held.stream().map(HeldSimulator::identity).collect(Collectors.joining(", "))
              + ".");
    }
    return held.stream().findFirst().or(() -> Optional.ofNullable(last));
  }

  private Optional<HeldSimulator> withIdentity(String identity) {
    return known.stream().filter(one -> one.identity().equalsIgnoreCase(identity)).findFirst();
  }

  private SimulatorSource.Offer offer(String name) {
    List<SimulatorSource.Offer> offers = host.simulators().offers();
    String udid =
        Simulators.choose(
            name,
            offers.stream()
                .map(
                    one ->
                        new Simulators.Listed(one.udid(), one.name(), one.state(), one.runtime()))
                .toList());
    return offers.stream().filter(one -> one.udid().equals(udid)).findFirst().orElseThrow();
  }

  private HeldSimulator leaseOneOf(List<Target> targets) throws InterruptedException {
    Lease<Target> lease =
        new Pool<>(targets, Device::close, Clock.SYSTEM)
            .lease(
                any -> true,
                WAIT_FOR_A_FREE_ONE,
                target -> targets.size() > 1 ? Pool.claim(open(target)) : open(target));
    String identity = ExecutorDevice.of(lease.device()).executor().simulator();
    HeldSimulator simulator = withIdentity(identity).orElse(null);
    if (simulator == null) {
      simulator = new HeldSimulator(identity, lease, new Secrets(host.secrets()));
      known.add(simulator);
    } else {
      simulator.hold(lease);
    }
    onLease.accept(identity);
    return simulator;
  }

  /** The writer that listens to a simulator, and is idle but while a flow runs. */
  TraceWriter flowTrace(HeldSimulator simulator) {
    return Objects.requireNonNull(flowTraces.get(simulator.target()));
  }

  private Device open(Target target) {
    TraceWriter trace = new TraceWriter();
    flowTraces.put(target, trace);
    return host.simulators()
        .builder(target)
        .keepRunning(false)
        .listener(trace)
        .listener(new TraceRecorder(event -> listener.accept(event)))
        .open();
  }

  void forgetViews() {
    known.forEach(simulator -> simulator.views().forget());
  }

  @Override
  public void close() {
    for (HeldSimulator simulator : held()) {
      try {
        simulator.release();
      } catch (RuntimeException e) {
        host.notes().accept("warning: " + Failure.from(e).what());
      }
    }
  }
}
