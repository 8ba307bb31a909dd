package dev.truetap.flow.internal.evidence;

import dev.truetap.flow.internal.model.Flow;
import dev.truetap.internal.mask.Masker;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes a flow's variables and typed text out of whatever is about to be stored or shown. */
public final class Redactor {
  /** What stands for typed text. */
  public static final String HIDDEN = "[hidden]";

  private final Masker masker = new Masker();
  private final Set<String> publicValues;

  public Redactor(Flow flow) {
    publicValues =
        flow.publicVariables().values().stream().map(String::strip).collect(Collectors.toSet());
    flow.variables().forEach((name, value) -> value.ifPresent(v -> add(v, "${" + name + "}")));
    flow.typed().forEach(this::hide);
    flow.unread().forEach((name, value) -> add(value, "${" + name + "}"));
  }

  /** Hides this text from now on. */
  public void hide(String typed) {
    add(typed, HIDDEN);
  }

  private void add(String text, String shownAs) {
    if (!publicValues.contains(text.strip())) {
      masker.hide(text, shownAs);
    }
  }

  /** The text without any hidden value. */
  public String apply(String text) {
    return masker.apply(text);
  }
}
