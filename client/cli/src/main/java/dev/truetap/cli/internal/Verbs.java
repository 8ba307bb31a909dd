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
  /** A group loads the classes of its commands only when it is asked for them. */
  enum Group {
    START_HERE("Start here"),
    ELEMENTS("Elements"),
    DEVICE_AND_APP("Device and app"),
    THE_SIMULATOR("The simulator"),
    KEYS_AND_THE_CONTRACT("Keys and the contract"),
    FLOWS_AND_TRACES("Flows and traces"),
    TAPES("Tapes"),
    AGENTS("Agents"),
    APPIUM_AND_SELENIUM_GRID("Appium and Selenium Grid"),
    ON_A_MAC("On a Mac"),
    WITHOUT_A_MAC("Without a Mac");

    private final String title;

    Group(String title) {
      this.title = title;
    }

    String title() {
      return title;
    }

    List<Verb> verbs() {
      return switch (this) {
        case START_HERE -> DemoCommand.VERBS;
        case ELEMENTS -> ElementCommands.VERBS;
        case DEVICE_AND_APP -> RunnerCommands.VERBS;
        case THE_SIMULATOR -> RunnerCommands.SIMULATOR_VERBS;
        case KEYS_AND_THE_CONTRACT -> LedgerCommands.VERBS;
        case FLOWS_AND_TRACES -> FlowCommands.VERBS;
        case TAPES -> TapeCommands.VERBS;
        case AGENTS -> McpCommand.VERBS;
        case APPIUM_AND_SELENIUM_GRID -> ServeCommand.VERBS;
        case ON_A_MAC -> MacCommands.VERBS;
        case WITHOUT_A_MAC -> StubCommands.VERBS;
      };
    }
  }

  private Verbs() {}

  static List<Verb> all() {
    List<Verb> all = new ArrayList<>();
    for (Group group : Group.values()) {
      all.addAll(group.verbs());
    }
    return all;
  }

  /** The commands whose first word this is. They share a group, so no later group is loaded. */
  static List<Verb> startingWith(String word) {
    List<Verb> found = new ArrayList<>();
    String family = word + " ";
    for (Group group : Group.values()) {
      for (Verb verb : group.verbs()) {
        if (verb.name().equals(word) || verb.name().startsWith(family)) {
          found.add(verb);
        }
      }
      if (!found.isEmpty()) {
        break;
      }
    }
    return found;
  }
}
