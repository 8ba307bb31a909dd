package dev.truetap.conformance.flow;

import static java.util.Objects.requireNonNull;

import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.Location;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.arms.ArmSetup;
import dev.truetap.conformance.arms.ChildJvm;
import dev.truetap.flow.internal.evidence.JsonLines;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The command line under the JDK's debugger, held before and after each line that it appends to a
 * flow's log or record of scripts. So an arm can kill it there, and the product needs no hook.
 */
final class AppendWatcher {
  private final ChildJvm child;
  private final VirtualMachine jvm;
  private @Nullable EventSet held;

  private AppendWatcher(ChildJvm child, VirtualMachine jvm) {
    this.child = child;
    this.jvm = jvm;
  }

  ChildJvm child() {
    return child;
  }

  static AppendWatcher start(ArmSetup setup, List<String> arguments)
      throws IOException, IllegalConnectorArgumentsException {
    ListeningConnector connector =
        Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(any -> any.transport().name().equals("dt_socket"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> settings = connector.defaultArguments();
    requireNonNull(settings.get("localAddress")).setValue("127.0.0.1");
    requireNonNull(settings.get("timeout")).setValue(String.valueOf(Harness.PATIENCE.toMillis()));
    String address = connector.startListening(settings);
    try {
      String port = address.substring(address.lastIndexOf(':') + 1);
      ChildJvm child =
          setup.start(
              dev.truetap.cli.Main.class,
              arguments,
              "-agentlib:jdwp=transport=dt_socket,suspend=y,address=127.0.0.1:" + port);
      VirtualMachine jvm = connector.accept(settings);
      ClassPrepareRequest loaded = jvm.eventRequestManager().createClassPrepareRequest();
      loaded.addClassFilter(JsonLines.class.getName());
      loaded.enable();
      return new AppendWatcher(child, jvm);
    } finally {
      connector.stopListening(settings);
    }
  }

  /** Lets the process run until it is held again. Returns false if it has ended instead. */
  boolean advance() throws InterruptedException, AbsentInformationException {
    while (true) {
      if (held != null) {
        held.resume();
      }
      held = requireNonNull(jvm.eventQueue().remove(Harness.PATIENCE.toMillis()));
      for (Event event : held) {
        if (event instanceof ClassPrepareEvent loaded) {
          watch(loaded.referenceType());
        } else if (event instanceof BreakpointEvent || event instanceof VMDeathEvent) {
          return event instanceof BreakpointEvent;
        }
      }
    }
  }

  private void watch(ReferenceType type) throws AbsentInformationException {
    List<Location> lines = type.methodsByName("append").get(0).allLineLocations();
    for (Location line : List.of(lines.get(0), lines.get(lines.size() - 1))) {
      jvm.eventRequestManager().createBreakpointRequest(line).enable();
    }
  }
}
