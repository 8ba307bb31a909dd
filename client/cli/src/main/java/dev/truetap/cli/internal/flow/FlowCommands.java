package dev.truetap.cli.internal.flow;

import dev.truetap.cli.internal.Verb;
import java.util.List;

/** The commands that run and check flows. */
public final class FlowCommands {
  public static final List<Verb> VERBS =
      List.of(
          new Verb("run", RunCommand.class),
          new Verb("resolve", ResolveCommand.class),
          new Verb("check", CheckCommand.class),
          new Verb("trace", TraceCommand.class));

  /** The exit status for a flow that was refused, with nothing sent. */
  static final int BAD_FLOW = 2;

  private FlowCommands() {}
}
