package dev.truetap.cli.internal.demo;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.truetap.StubFault;
import java.util.List;

/** One fault, and who pays while it strikes. */
record DemoCase(Client client, String title, StubFault fault) {
  enum Client {
    @JsonProperty("truetap")
    TRUETAP,
    @JsonProperty("stock")
    STOCK
  }

  private static final StubFault LOST_REPLY =
      StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "close");

  private static final StubFault REFUSAL = StubFault.of("blockDirect");

  static final List<DemoCase> ALL =
      List.of(
          new DemoCase(Client.TRUETAP, "The reply is lost", LOST_REPLY),
          new DemoCase(Client.STOCK, "The same fault, with a stock retrying client", LOST_REPLY),
          new DemoCase(
              Client.TRUETAP,
              "The runner is busy",
              StubFault.on("tap", StubFault.Phase.BEFORE_ACCEPT, "error")
                  .with("code", "RUNNER_BUSY")),
          new DemoCase(
              Client.TRUETAP,
              "The reply is lost, and the runner kept no copy",
              LOST_REPLY.with("journal", "noReply")),
          new DemoCase(
              Client.TRUETAP,
              "The runner dies in mid-tap",
              StubFault.on("tap", StubFault.Phase.AFTER_EFFECT, "die").with("log", false)),
          // Last, since the direct route stays shut.
          new DemoCase(Client.TRUETAP, "The connection is refused", REFUSAL));

  /** Whether the fault needs no request, and must have struck before the tap is tried. */
  boolean strikesFirst() {
    return fault.equals(REFUSAL);
  }
}
