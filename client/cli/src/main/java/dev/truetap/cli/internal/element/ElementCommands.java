package dev.truetap.cli.internal.element;

import dev.truetap.cli.internal.Verb;
import java.util.List;

/** The commands of this package. */
public final class ElementCommands {
  public static final List<Verb> VERBS =
      List.of(
          new Verb("snapshot", SnapshotCommand.class),
          new Verb("find", Searches.Find.class),
          new Verb("tap", Presses.Tap.class),
          new Verb("double-tap", Presses.DoubleTap.class),
          new Verb("long-press", Presses.LongPress.class),
          new Verb("fill", Edits.Fill.class),
          new Verb("clear", Edits.Clear.class),
          new Verb("set-switch", Edits.SetSwitch.class),
          new Verb("set-slider", Edits.SetSlider.class),
          new Verb("choose", Edits.Choose.class),
          new Verb("swipe", SwipeCommands.Swipe.class),
          new Verb("scroll-into-view", SwipeCommands.ScrollIntoView.class),
          new Verb("wait-for", Searches.WaitFor.class),
          new Verb("expect", ExpectCommand.class));

  private ElementCommands() {}
}
