package dev.truetap.cli.internal;

import dev.truetap.cli.internal.demo.DemoCommand;
import dev.truetap.cli.internal.element.ElementCommands;
import dev.truetap.cli.internal.flow.FlowCommands;
import dev.truetap.cli.internal.ledger.LedgerCommands;
import dev.truetap.cli.internal.mac.MacCommands;
import dev.truetap.cli.internal.mcp.McpCommand;
import dev.truetap.cli.internal.runner.RunnerCommands;
import dev.truetap.cli.internal.stub.StubCommands;
import dev.truetap.cli.internal.tape.TapeCommands;
import dev.truetap.cli.internal.webdriver.ServeCommand;
import java.util.ArrayList;
import java.util.List;

/** All commands, in the groups that help shows. */
final class Verbs {
  record Group(String title, List<Verb> verbs) {}

  static final List<Group> GROUPS =
      List.of(
          new Group("Start here", DemoCommand.VERBS),
          new Group("Elements", ElementCommands.VERBS),
          new Group("Device and app", RunnerCommands.VERBS),
          new Group("The simulator", RunnerCommands.SIMULATOR_VERBS),
          new Group("Keys and the contract", LedgerCommands.VERBS),
          new Group("Flows and traces", FlowCommands.VERBS),
          new Group("Tapes", TapeCommands.VERBS),
          new Group("Agents", McpCommand.VERBS),
          new Group("Appium and Selenium Grid", ServeCommand.VERBS),
          new Group("On a Mac", MacCommands.VERBS),
          new Group("Without a Mac", StubCommands.VERBS));

  private Verbs() {}

  static List<Verb> all() {
    List<Verb> all = new ArrayList<>();
    for (Group group : GROUPS) {
      all.addAll(group.verbs());
    }
    return all;
  }
}
