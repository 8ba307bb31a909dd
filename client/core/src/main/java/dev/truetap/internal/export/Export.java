package dev.truetap.internal.export;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.element.StableSelector;
import dev.truetap.internal.export.RecordedStep.Kind;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Recorded steps as a flow or a test.
 *
 * @param variables those that must be set when it is run
 * @param warnings what a person should look at; each is also a comment in the text
 */
public record Export(String text, List<String> variables, List<String> warnings) {
  /** The most steps that a recording holds. */
  public static final int MOST_STEPS = 10_000;

  /** What an export is written as. */
  public enum Format {
    FLOW,
    JUNIT
  }

  /** One language. */
  interface Writer {
    /** The lines of a step, or none if the language cannot say it. */
    List<String> lines(RecordedStep step);

    String comment(String text);

    String file(String name, List<String> lines);
  }

  /** The name is that of the flow, or of the test's class. */
  public static Export of(List<RecordedStep> recorded, Format format, String name) {
    if (!name.matches("[A-Z][A-Za-z0-9_]{0,99}")) {
      throw Failure.badInput("The name must be letters and digits, and begin with a capital.");
    }
    String app =
        recorded.stream()
            .flatMap(step -> Stream.ofNullable(step.app()))
            .findFirst()
            .orElseThrow(() -> Failure.badInput("No step has been recorded."));
    List<RecordedStep> steps = nameVariables(scrollToElements(recorded));
    Writer writer = format == Format.FLOW ? new FlowWriter(app) : new JunitWriter(app);
    List<String> lines = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    if (!startsApp(steps)) {
      lines.add(
          writer.comment(
              "The recording began in the running app. Make it start from the same state."));
      lines.addAll(writer.lines(new RecordedStep(Kind.LAUNCH, app, null, List.of(), null, false)));
    }
    for (int i = 0; i < steps.size(); i++) {
      RecordedStep step = steps.get(i);
      List<String> own = writer.lines(step);
      String what = step.kind() == Kind.OTHER ? step.value(0) : WireNames.dashed(step.kind());
      for (String warning : warnings(step, own.isEmpty(), format)) {
        warnings.add(Printable.of("Step " + (i + 1) + " (" + what + ") " + warning));
        lines.add(writer.comment(warnings.get(warnings.size() - 1)));
      }
      lines.addAll(own);
    }
    List<String> variables =
        steps.stream().flatMap(step -> Stream.ofNullable(step.variable())).distinct().toList();
    return new Export(writer.file(name, lines), variables, warnings);
  }

  private static boolean startsApp(List<RecordedStep> steps) {
    Set<Kind> setUp =
        Set.of(
            Kind.CLEAR_STATE,
            Kind.TERMINATE,
            Kind.PERMISSION,
            Kind.LOCATION,
            Kind.APPEARANCE,
            Kind.OTHER);
    return steps.stream()
        .map(RecordedStep::kind)
        .dropWhile(setUp::contains)
        .findFirst()
        .filter(Kind.LAUNCH::equals)
        .isPresent();
  }

  private static List<String> warnings(RecordedStep step, boolean unsayable, Format format) {
    if (unsayable) {
      return List.of("cannot be written here, and is left out.");
    }
    List<String> warnings = new ArrayList<>();
    if (step.inDoubt()) {
      warnings.add("failed, but may have been performed.");
    }
    StableSelector element = step.element();
    StableSelector.FlowSelector forFlow = element == null ? null : element.forFlow();
    boolean byIndex = forFlow != null && forFlow.index() != null && forFlow.below() == null;
    if (step.kind() != Kind.TYPE
        && element != null
        && (format == Format.FLOW ? byIndex : element.positional())) {
      warnings.add("finds its element by its position. An identifier would be safer.");
    }
    return warnings;
  }

  /** How far a scroll goes differs, so scrolls that led to an element become a search for it. */
  private static List<RecordedStep> scrollToElements(List<RecordedStep> recorded) {
    List<RecordedStep> steps = new ArrayList<>();
    int scrolls = 0;
    for (RecordedStep step : recorded) {
      if (scrolls > 0 && isSearchable(step)) {
        List<RecordedStep> run = steps.subList(steps.size() - scrolls, steps.size());
        List<String> directions = run.stream().map(scroll -> scroll.value(0)).distinct().toList();
        if (directions.size() == 1) {
          run.clear();
          steps.add(
              new RecordedStep(
                  Kind.SCROLL_INTO_VIEW, step.app(), step.element(), directions, null, false));
        }
      }
      scrolls = step.kind() == Kind.SCROLL ? scrolls + 1 : 0;
      steps.add(step);
    }
    return steps;
  }

  private static boolean isSearchable(RecordedStep step) {
    StableSelector element = step.element();
    return Set.of(Kind.TAP, Kind.DOUBLE_TAP, Kind.LONG_PRESS, Kind.FILL).contains(step.kind())
        && element != null
        && element.forFlow() != null
        && !element.positional();
  }

  /** A secret without a name is called after its field. Each gets its own, as they may differ. */
  private static List<RecordedStep> nameVariables(List<RecordedStep> steps) {
    Set<String> taken = new HashSet<>();
    steps.forEach(step -> taken.add(Objects.toString(step.variable(), "")));
    Map<String, Integer> uses = new HashMap<>();
    List<RecordedStep> named = new ArrayList<>();
    for (RecordedStep step : steps) {
      String base =
          Optional.ofNullable(step.element())
              .filter(element -> step.kind() != Kind.TYPE)
              .map(StableSelector::forFlow)
              .map(
                  field ->
                      field.term().text().toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]+", "_"))
              .filter(word -> word.matches("[A-Z]\\w{0,39}"))
              .orElse("SECRET");
      String name = step.variable();
      if ("".equals(name)) {
        do {
          int use = uses.merge(base, 1, Integer::sum);
          name = use == 1 ? base : base + "_" + use;
        } while (!taken.add(name));
      }
      named.add(name == null ? step : step.withVariable(name));
    }
    return named;
  }
}
