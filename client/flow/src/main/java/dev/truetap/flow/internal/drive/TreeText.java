package dev.truetap.flow.internal.drive;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.flow.internal.evidence.Redactor;
import dev.truetap.internal.element.ElementTypes;
import dev.truetap.internal.io.Printable;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot as indented lines for a report, without what fields hold or the flow has typed. */
final class TreeText {
  private TreeText() {}

  static String of(Snapshot snapshot, Redactor redactor) {
    return Stream.concat(
            snapshot.nodes().stream().map(node -> line(node, redactor)),
            snapshot.truncated() ? Stream.of("(truncated by the runner)") : Stream.empty())
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static String line(Node node, Redactor redactor) {
    StringBuilder line = new StringBuilder("  ".repeat(Math.max(0, Math.min(node.depth(), 40))));
    line.append(Printable.of(node.type(), 60));
    BiConsumer<String, @Nullable String> add =
        (name, text) -> {
          if (text != null && !text.isEmpty()) {
            line.append(' ')
                .append(name)
                .append('"')
                .append(Printable.of(redactor.apply(text), 300))
                .append('"');
          }
        };
    String value = node.value();
    boolean typed = ElementTypes.isField(node) && !ElementTypes.value(node).isEmpty();
    add.accept(
        "", typed && value != null && value.equals(node.label()) ? Redactor.HIDDEN : node.label());
    add.accept("id=", node.identifier());
    add.accept("value=", typed ? Redactor.HIDDEN : value);
    add.accept("placeholder=", node.placeholder());
    Rect rect = node.rect();
    return line
        + String.format(
            Locale.ROOT, " at %.0f,%.0f %.0fx%.0f", rect.x(), rect.y(), rect.width(), rect.height())
        + (node.enabled() ? "" : " disabled")
        + (node.focused() ? " focused" : "")
        + (node.selected() ? " selected" : "");
  }
}
