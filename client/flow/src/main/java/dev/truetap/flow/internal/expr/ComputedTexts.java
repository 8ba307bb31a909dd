package dev.truetap.flow.internal.expr;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The texts of one step that scripts compute. They are gathered while the step is read, and
 * computed when it begins. Then the step is read again, and finds their values here. So any key of
 * any command can hold JavaScript, and each piece runs once however often its value is used.
 */
public final class ComputedTexts {
  private final Map<Place, Text> texts;
  private final @Nullable Function<Text, String> values;

  private record Place(int line, String source) {}

  /** An empty collection, to gather into. */
  public ComputedTexts() {
    this(new LinkedHashMap<>(), null);
  }

  private ComputedTexts(Map<Place, Text> texts, @Nullable Function<Text, String> values) {
    this.texts = texts;
    this.values = values;
  }

  /** Those gathered so far, in the order read. */
  public List<Text> all() {
    return List.copyOf(texts.values());
  }

  /** The same texts, for reading the step again. */
  public ComputedTexts withValues(Function<Text, String> computed) {
    return new ComputedTexts(texts, computed);
  }

  Text bind(int line, String source, Supplier<Text> binder) {
    Place place = new Place(line, source);
    Text known = texts.get(place);
    if (known != null) {
      return values == null ? known : known.fixedAt(values.apply(known));
    }
    Text text = binder.get();
    if (text.isComputed() && values == null) {
      texts.put(place, text);
    }
    return text;
  }
}
