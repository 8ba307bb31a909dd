package dev.truetap.internal.dispatch;

import dev.truetap.Attempt;
import dev.truetap.CallEnd;
import dev.truetap.CallInfo;
import dev.truetap.DispatchListener;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the listeners. Nothing that they throw can change an outcome. */
public final class Events implements DispatchListener {
  private static final Logger LOG = LoggerFactory.getLogger("dev.truetap");

  private final List<DispatchListener> listeners;

  public Events(List<DispatchListener> listeners) {
    this.listeners = List.copyOf(listeners);
  }

  @Override
  public void onCallStart(CallInfo call) {
    tell(listener -> listener.onCallStart(call));
  }

  @Override
  public void onCallEnd(CallEnd end) {
    tell(listener -> listener.onCallEnd(end));
  }

  @Override
  public void onAttempt(Attempt attempt) {
    tell(listener -> listener.onAttempt(attempt));
  }

  @Override
  public void onRestart(String reason) {
    tell(listener -> listener.onRestart(reason));
  }

  @Override
  public void onProgress(String message) {
    tell(listener -> listener.onProgress(message));
  }

  private void tell(Consumer<DispatchListener> event) {
    for (DispatchListener listener : listeners) {
      try {
        event.accept(listener);
      } catch (RuntimeException | AssertionError e) {
        LOG.warn("A listener failed", e);
      }
    }
  }
}
