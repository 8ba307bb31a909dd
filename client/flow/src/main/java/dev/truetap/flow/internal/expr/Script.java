package dev.truetap.flow.internal.expr;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A piece of JavaScript.
 *
 * @param file the file as messages name it; null for an expression in a flow
 * @param folder where the files that it uploads are looked for first
 */
public record Script(String source, @Nullable String file, @Nullable Path folder) {
  /** What stands between <code>${</code> and <code>}</code>. */
  public static Script expression(String source) {
    return new Script(source, null, null);
  }
}
