package dev.truetap.mcp.internal;

import dev.truetap.Target;
import dev.truetap.Truetap;
import java.util.List;

/** Where a server's simulators come from. It is first asked at the first tool call. */
public interface SimulatorSource {
  /** A simulator that an agent may choose. The runtime reads like {@code iOS-18-2}. */
  record Offer(String udid, String name, String state, String runtime, Target target) {}

  /** Those for a call that names none. There is at least one, or else this throws. */
  List<Target> defaults();

  List<Offer> offers();

  Truetap builder(Target target);
}
