package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.flow.internal.expr.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The scope inside an {@code env}.
 *
 * @param readClipboard whether a definition uses copied text, which its block must then keep
 * @param computed the definitions that scripts compute when the block begins
 */
record Variables(Scope scope, boolean readClipboard, List<Text> computed) {
  private static final int MAX_DEFINITIONS = 500;

  Variables(Scope scope, boolean readClipboard) {
    this(scope, readClipboard, List.of());
  }

  /** Each definition sees the ones before it. {@code slot} is the id of the block. */
  static Variables define(Optional<Value> env, Scope outer, int slot) {
    return new Variables(outer, false).and(env, slot);
  }

  Variables and(Optional<Value> env, int slot) {
    List<Value> entries = env.map(Value::entries).orElse(List.of());
    if (entries.size() > MAX_DEFINITIONS) {
      throw new Refusal(
          env.orElseThrow().where(), "env defines more than " + MAX_DEFINITIONS + " variables");
    }
    Scope inner = scope;
    List<Text> late = new ArrayList<>(computed);
    boolean copied = readClipboard;
    for (Value entry : entries) {
      boolean blank = entry.yaml() instanceof Yaml.Scalar scalar && scalar.text().isEmpty();
      Text value = blank ? inner.text("") : entry.in(inner).text();
      copied |= value.readsClipboard();
      if (value.isComputed()) {
        late.add(value);
      }
      inner = inner.with(entry.name(), value, slot);
    }
    return new Variables(inner, copied, List.copyOf(late));
  }
}
