package dev.truetap.conformance.screens;

import dev.truetap.Device;
import dev.truetap.StubSimulator;
import dev.truetap.Truetap;
import dev.truetap.TruetapException;
import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Grid;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.screens.ScreenJudge.Kind;
import dev.truetap.conformance.screens.ScreenJudge.Ruling;
import dev.truetap.conformance.screens.ScreenJudge.Thing;
import dev.truetap.internal.io.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Taps every label that names one thing on each captured screen, by the library and by a flow. */
public final class ScreensCheck implements Check {
  private static final String FOLDER = "FOLDER";
  private static final int PERCENT_TO_REACH = 98;

  record Tap(String screen, String way, String label, Kind kind, String why) {}

  /**
   * All that was found.
   *
   * @param unusable the files that could not be tried, each with the reason
   */
  record Findings(List<Tap> taps, List<String> unusable) {
    long count(Kind kind) {
      return taps.stream().filter(tap -> tap.kind() == kind).count();
    }

    /** The tries in which a visible thing was either reached or refused. */
    long visible() {
      return count(Kind.RIGHT_TOUCH) + count(Kind.VISIBLE_REFUSED);
    }

    boolean passed() {
      return unusable.isEmpty()
          && count(Kind.WRONG_TOUCH) == 0
          && visible() > 0
          && 100 * count(Kind.RIGHT_TOUCH) >= PERCENT_TO_REACH * visible();
    }
  }

  @Override
  public String name() {
    return "screens";
  }

  @Override
  public Optional<String> operand() {
    return Optional.of(FOLDER);
  }

  @Override
  public String summary() {
    return "FOLDER: taps each label of the page sources in it. -Dscreen=TEXT picks by name.";
  }

  @Override
  public Result run(Context context) throws IOException, InterruptedException {
    List<Path> files = files(Path.of(context.option(FOLDER, "")), context.option("screen", ""));
    List<Tap> taps = new ArrayList<>();
    List<String> unusable = new ArrayList<>();
    Path folder = context.folder().resolve("stub");
    try {
      for (Path file : files) {
        context.say(String.valueOf(file.getFileName()));
        try {
          taps.addAll(tapAll(file, StubSimulator.in(folder, file, 1).get(0), context));
        } catch (TruetapException | IllegalArgumentException | LabelTaps.Undecided e) {
          unusable.add(file.getFileName() + ": " + e.getMessage());
        }
      }
    } finally {
      endRunner(StubSimulator.in(folder), context);
    }
    Findings findings = new Findings(taps, unusable);
    return new Result(findings.passed(), text(findings), findings);
  }

  private static List<Path> files(Path folder, String part) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(file -> String.valueOf(file.getFileName()).matches("(?i)[^.].*\\.(xml|json)"))
          .filter(file -> String.valueOf(file.getFileName()).contains(part))
          .sorted()
          .toList();
    }
  }

  private static Truetap builder(StubSimulator stub, Context context) {
    return Truetap.builder().target(stub.target()).home(context.folder().resolve("home"));
  }

  /** A device ends the runner that it has taken over, which it does at its first call. */
  private static void endRunner(StubSimulator stub, Context context) {
    try (Device device = builder(stub, context).open()) {
      device.uptime();
    }
  }

  private static List<Tap> tapAll(Path file, StubSimulator stub, Context context)
      throws IOException, InterruptedException {
    ScreenJudge judge = new ScreenJudge(SourceElement.read(file));
    String screen = String.valueOf(file.getFileName());
    Truetap builder = builder(stub, context).keepRunning(true);
    List<Tap> taps = new ArrayList<>();
    for (boolean library : List.of(true, false)) {
      try (LabelTaps way =
          library
              ? new LabelTaps.FromLibrary(stub, builder)
              : new LabelTaps.FromFlow(stub, builder, context.folder())) {
        for (Thing thing : judge.things()) {
          Ruling ruling = tap(way, thing, judge);
          taps.add(new Tap(screen, way.name(), thing.label(), ruling.kind(), ruling.why()));
        }
      }
    }
    return taps;
  }

  /** Tries briefly, and once more at leisure if a busy machine may be to blame for the outcome. */
  private static Ruling tap(LabelTaps way, Thing thing, ScreenJudge judge)
      throws IOException, InterruptedException {
    try {
      LabelTaps.Tried brief = way.tap(thing.label(), false);
      Ruling ruling = judge.rule(thing, brief.refusal(), brief.touches());
      if (ruling.kind() != Kind.VISIBLE_REFUSED) {
        return ruling;
      }
    } catch (LabelTaps.Undecided tooBrief) {
      // The second try decides, or else makes the file unusable.
    }
    LabelTaps.Tried ample = way.tap(thing.label(), true);
    return judge.rule(thing, ample.refusal(), ample.touches());
  }

  static String text(Findings all) {
    Grid grid =
        new Grid(
            "Screen", "Right touches", "Right refusals", "Visible but refused", "Wrong touches");
    for (String screen : all.taps().stream().map(Tap::screen).distinct().toList()) {
      List<Tap> taps = all.taps().stream().filter(tap -> tap.screen().equals(screen)).toList();
      addRow(grid, screen, new Findings(taps, List.of()));
    }
    addRow(grid, "all", all);
    List<String> lines = new ArrayList<>();
    for (Tap tap : all.taps()) {
      if (tap.kind() == Kind.WRONG_TOUCH || tap.kind() == Kind.VISIBLE_REFUSED) {
        lines.add(
            "%s %s, %s, \"%s\": %s"
                .formatted(
                    tap.kind() == Kind.WRONG_TOUCH ? "WRONG" : "refused",
                    tap.screen(),
                    tap.way(),
                    Printable.of(tap.label(), 60),
                    Printable.of(tap.why(), 250)));
      }
    }
    all.unusable().forEach(why -> lines.add("NOT TRIED " + Printable.of(why, 500)));
    lines.add(
        all.visible() == 0
            ? "Nothing visible was tried."
            : String.format(
                Locale.ROOT,
                "%d wrong touches, and %.1f%% of the visible reached. A pass needs 0 and %d%%.",
                all.count(Kind.WRONG_TOUCH),
                100.0 * all.count(Kind.RIGHT_TOUCH) / all.visible(),
                PERCENT_TO_REACH));
    return grid + "\n" + String.join("\n", lines);
  }

  private static void addRow(Grid grid, String name, Findings findings) {
    grid.row(
        Printable.of(name),
        findings.count(Kind.RIGHT_TOUCH),
        findings.count(Kind.RIGHT_REFUSAL),
        findings.count(Kind.VISIBLE_REFUSED),
        findings.count(Kind.WRONG_TOUCH));
  }
}
