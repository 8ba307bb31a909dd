package dev.truetap.junit.internal;

import dev.truetap.Attempt;
import dev.truetap.DispatchListener;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.text.WireNames;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** What went over the wire during one test. Of a very long test, the end is kept. */
final class Trace implements DispatchListener {
  private static final int LINES_KEPT = 10_000;

  private final long began = System.nanoTime();
  private final Deque<String> lines = new ArrayDeque<>();
  private long dropped;

  @Override
  public void onAttempt(Attempt attempt) {
    add(
        String.format(
            Locale.ROOT,
            "%s %s %s %s in %d ms%s",
            attempt.command(),
            attempt.commandId(),
            WireNames.camel(attempt.route()),
            WireNames.camel(attempt.outcome()),
            attempt.millis(),
            attempt.error() == null ? "" : ": " + attempt.error()));
  }

  @Override
  public void onRestart(String reason) {
    add("restart: " + reason);
  }

  private synchronized void add(String line) {
    if (lines.size() == LINES_KEPT) {
      lines.removeFirst();
      dropped++;
    }
    double seconds = (System.nanoTime() - began) / 1e9;
    lines.addLast(String.format(Locale.ROOT, "%8.3f s  %s\n", seconds, Printable.of(line)));
  }

  synchronized String text() {
    return (dropped == 0 ? "" : "(" + dropped + " earlier lines are left out)\n")
        + String.join("", lines);
  }
}
