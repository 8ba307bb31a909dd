package dev.truetap.cli.internal;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;

/** A command with its arguments filled in. */
record ParsedCommand(CommandAction action, GlobalOptions options, GlobalOptions.KeyOption key) {
  /** Parses the words, or refuses them as bad input. */
  static ParsedCommand of(Arguments.Found found) {
    ParsedCommand parsed = blank(found.verb());
    if (!parsed.takePlainly(found.rest())) {
      Parser.parse(found.verb(), parsed, found.rest());
    }
    return parsed;
  }

  static ParsedCommand blank(Verb verb) {
    try {
      Constructor<? extends CommandAction> constructor = verb.type().getDeclaredConstructor();
      constructor.setAccessible(true);
      return new ParsedCommand(
          constructor.newInstance(), new GlobalOptions(), new GlobalOptions.KeyOption());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean takePlainly(List<String> words) {
    List<String> operands = new ArrayList<>(words);
    boolean json = operands.remove("--json");
    for (String operand : operands) {
      if (operand.startsWith("-")) {
        return false;
      }
    }
    if (!(action instanceof Plain plain) || !plain.take(operands)) {
      return false;
    }
    options.json = json;
    return true;
  }
}
