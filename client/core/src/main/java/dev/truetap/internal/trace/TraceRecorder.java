package dev.truetap.internal.trace;

import dev.truetap.Attempt;
import dev.truetap.DispatchListener;
import dev.truetap.internal.io.Printable;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns what a device does into events, and hands each to a sink, such as a log or a terminal. */
public record TraceRecorder(Consumer<TraceEvent> sink) implements DispatchListener {
  private static final Logger LOG = LoggerFactory.getLogger("dev.truetap");

  /** A sink that writes to the SLF4J log, where an answered request is only for debugging. */
  public static void log(TraceEvent event) {
    if (event instanceof TraceEvent.Restart) {
      LOG.warn("{}", event.text());
    } else if (!(event instanceof TraceEvent.Sent sent)) {
      LOG.info("{}", event.text());
    } else if (sent.attempt().error() != null) {
      LOG.info("{}", sent.attempt());
    } else {
      LOG.debug("{}", sent.attempt());
    }
  }

  /** Tells a waiting person of slow work and restarts, and of each request if verbose. */
  public static TraceRecorder progress(Consumer<String> lines, boolean verbose) {
    return new TraceRecorder(
        event -> {
          if (verbose || !(event instanceof TraceEvent.Sent)) {
            lines.accept(event.text());
          }
        });
  }

  @Override
  public void onAttempt(Attempt attempt) {
    sink.accept(new TraceEvent.Sent(attempt));
  }

  @Override
  public void onRestart(String reason) {
    sink.accept(new TraceEvent.Restart(reason));
  }

  @Override
  public void onProgress(String message) {
    sink.accept(new TraceEvent.Notice(Printable.of(message)));
  }
}
