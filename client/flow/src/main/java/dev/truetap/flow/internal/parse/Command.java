package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.FlowSelector;
import dev.truetap.flow.internal.model.Patience;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one of the commands that hold no other commands is written.
 *
 * @param shortKey the key that a lone scalar after the name stands for
 */
record Command(String name, @Nullable String shortKey, Function<Written, Meaning> reader) {

  /**
   * One use of a command.
   *
   * @param app the {@code appId} of the file that it stands in
   * @param folder that file's folder
   */
  record Written(Fields fields, boolean optional, @Nullable String app, Path folder) {
    /** The command's own element, whose {@code optional} counts as the command's. */
    Optional<FlowSelector> element(String key) {
      return fields.get(key).map(value -> Selectors.nested(value, List.of("optional")));
    }

    /** How long it waits for its element. */
    Patience patience() {
      return Selectors.patience(fields, optional ? Patience.OPTIONAL : Patience.LOOKUP);
    }
  }

  /** What it does, and the words that follow its name in a title. */
  record Meaning(String subject, List<Action> parts) {
    static Meaning of(Object subject, Action action) {
      return new Meaning(subject.toString(), List.of(action));
    }
  }
}
