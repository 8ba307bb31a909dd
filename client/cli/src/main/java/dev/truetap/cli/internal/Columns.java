package dev.truetap.cli.internal;

import dev.truetap.internal.io.Printable;
import java.util.List;

/** Lines up rows of text. Any cell may hold foreign text. */
public final class Columns {
  private Columns() {}

  public static String of(List<List<String>> rows) {
    StringBuilder text = new StringBuilder();
    List<List<String>> safe =
        rows.stream().map(row -> row.stream().map(Printable::of).toList()).toList();
    for (List<String> row : safe) {
      for (int column = 0; column < row.size() - 1; column++) {
        String cell = row.get(column);
        text.append(cell).append(" ".repeat(width(safe, column) - cell.length() + 2));
      }
      text.append(row.get(row.size() - 1)).append('\n');
    }
    return text.toString();
  }

  private static int width(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
  }
}
