package dev.truetap.cli.internal.tape;

import dev.truetap.cli.internal.Verb;
import java.util.List;

/** The commands of this package. */
public final class TapeCommands {
  public static final List<Verb> VERBS =
      List.of(
          new Verb("record", RecordCommand.class),
          new Verb("replay", ReplayCommand.class),
          new Verb("diff", DiffCommand.class),
          new Verb("blame", BlameCommand.class));

  private TapeCommands() {}
}
