package dev.truetap.mcp.internal;

import dev.truetap.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Serves the tools on a pair of streams, until the input ends. */
public final class Server {
  /**
   * What the server needs from the program that starts it.
   *
   * @param home Truetap's home, which holds the ledger
   * @param secrets the variables that an agent may use by name
   * @param patience how long a call without a timeout of its own waits for an element
   * @param notes receives lines for the person who reads the server's stderr
   */
  public record Host(
      String version,
      Path home,
      SimulatorSource simulators,
      Map<String, Secret> secrets,
      Duration patience,
      Consumer<String> notes) {}

  private Server() {}

  public static void serve(Host host, InputStream in, PrintStream out) throws IOException {
    StdioLines stdio = new StdioLines(in, out);
    SimulatorMemory memory = new SimulatorMemory(host.home(), host.notes());
    CancelledCalls cancelled = new CancelledCalls(memory::setCancelled);
    try (HeldSimulators simulators =
            new HeldSimulators(host, held -> cancelled.inherit(held, memory.cancelled(held)));
        CallQueue queue =
            new CallQueue(new ToolCallHandler(host, simulators, memory, cancelled), cancelled)) {
      stdio.readToEnd(new Protocol(host.version(), stdio::write, queue)::receive);
    }
  }
}
