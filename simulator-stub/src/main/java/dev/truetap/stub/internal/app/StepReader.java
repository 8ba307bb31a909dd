package dev.truetap.stub.internal.app;

import dev.truetap.stub.internal.app.AppSpec.Condition;
import dev.truetap.stub.internal.app.AppSpec.Handlers;
import dev.truetap.stub.internal.app.AppSpec.PermissionUse;
import dev.truetap.stub.internal.app.AppSpec.Services;
import dev.truetap.stub.internal.app.AppSpec.Step;
import dev.truetap.stub.internal.app.AppSpec.Verb;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Fields;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the steps and conditions of an app file, and checks the names in them. */
final class StepReader {
  /** A use of a variable, which may be declared further down. */
  private record Mention(Fields where, String field, String variable, boolean changes) {}

  private final Fields app;
  private final List<Mention> mentions = new ArrayList<>();

  StepReader(Fields app) {
    this.app = app;
  }

  /** How an app file spells this constant. */
  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  void checkMentions(Set<String> declared) {
    for (Mention mention : mentions) {
      boolean supplied = !mention.changes() && Variables.isSupplied(mention.variable());
      if (!supplied && !declared.contains(mention.variable())) {
        throw mention
            .where()
            .bad(
                mention.field(),
                "no variable \"" + mention.variable() + "\"; declare it in data or memory");
      }
    }
  }

  /** The steps with which the app meets permissions, faces and pushes. */
  Services services() {
    Fields declared = app.object("permissions").only(Permission.WORDS.toArray(String[]::new));
    Map<Permission, PermissionUse> permissions = new EnumMap<>(Permission.class);
    for (String name : declared.names()) {
      Fields use = declared.object(name).only("message", "onAllow", "onDeny");
      permissions.put(
          Permission.named(name).orElseThrow(),
          new PermissionUse(use.text("message", ""), read(use, "onAllow"), read(use, "onDeny")));
    }
    Fields biometrics = app.object("biometrics").only("onMatch", "onFailure");
    return new Services(
        Set.copyOf(app.object("keychain").names()),
        permissions,
        read(biometrics, "onMatch"),
        read(biometrics, "onFailure"),
        read(app, "onPush"));
  }

  Handlers handlers(Fields owner) {
    return new Handlers(
        read(owner, "onTap"),
        read(owner, "onDoubleTap"),
        read(owner, "onLongPress"),
        read(owner, "onReturn"));
  }

  List<Step> read(Fields owner, String name) {
    List<Step> steps = new ArrayList<>();
    for (Fields step : owner.objects(name)) {
      steps.add(step(step));
    }
    return steps;
  }

  private Step step(Fields step) {
    List<String> words = new ArrayList<>();
    for (Verb verb : Verb.values()) {
      String word = word(verb);
      if (step.has(word)) {
        return step(step, verb, word);
      }
      words.add(word);
    }
    throw new BadInputException(step.path() + ": a step needs one of " + String.join(", ", words));
  }

  private Step step(Fields step, Verb verb, String word) {
    String target =
        switch (verb) {
          case GO, ROOT -> step.oneOf(word, "", app.object("screens").names());
          case ALERT -> step.oneOf(word, "", app.object("alerts").names());
          case ASK -> step.oneOf(word, "", app.object("permissions").names());
          case SET, ADD -> {
            mentions.add(new Mention(step, word, step.text(word), true));
            yield step.text(word);
          }
          case EFFECT -> step.text(word);
          case CRASH, LOG, COPY -> "";
          case BACK, BLUR, EXIT, AUTHENTICATE -> {
            if (!step.flag(word, true)) {
              throw step.bad(word, "must be true");
            }
            yield "";
          }
        };
    String value =
        switch (verb) {
          case SET -> step.only(word, "if", "to").scalar("to", "");
          case ADD -> step.only(word, "if", "by").scalar("by", "1");
          case EFFECT -> step.only(word, "if", "text").text("text", "");
          case CRASH, LOG, COPY -> step.only(word, "if").text(word);
          default -> {
            step.only(word, "if");
            yield "";
          }
        };
    if (verb == Verb.ADD && !value.contains("{{") && Variables.asNumber(value) == null) {
      throw step.bad("by", "must be a number");
    }
    return new Step(verb, target, value, conditions(step, "if"));
  }

  List<Condition> conditions(Fields owner, String name) {
    List<Condition> conditions = new ArrayList<>();
    for (String text : owner.texts(name)) {
      boolean negated = text.startsWith("!");
      String[] sides = text.substring(negated ? 1 : 0).split("=", 2);
      boolean exact = sides.length == 2;
      conditions.add(
          new Condition(variable(owner, name, sides[0]), negated, exact, exact ? sides[1] : ""));
    }
    return conditions;
  }

  /** Notes a use of a variable, to be checked once all are declared. */
  String variable(Fields where, String field, String variable) {
    mentions.add(new Mention(where, field, variable, false));
    return variable;
  }
}
