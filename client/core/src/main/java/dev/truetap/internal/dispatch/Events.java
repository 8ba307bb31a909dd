package dev.truetap.internal.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Attempt;
import dev.truetap.CallEnd;
import dev.truetap.CallInfo;
import dev.truetap.DispatchListener;
import dev.truetap.Node;
import dev.truetap.Snapshot;
import dev.truetap.internal.wire.Outcome;
import dev.truetap.internal.wire.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the listeners. Nothing that they throw can change an outcome. */
public final class Events implements CallObserver {
  private static final Logger LOG = LoggerFactory.getLogger("dev.truetap");

  private final List<DispatchListener> listeners;
  private final List<CallObserver> observers;

  public Events(List<DispatchListener> listeners) {
    this.listeners = new CopyOnWriteArrayList<>(listeners);
    this.observers =
        new CopyOnWriteArrayList<>(
            listeners.stream()
                .filter(CallObserver.class::isInstance)
                .map(CallObserver.class::cast)
                .toList());
  }

  /** Tells one more observer of what happens while the work runs. */
  public <T> T alsoTelling(CallObserver observer, Supplier<T> work) {
    listeners.add(observer);
    observers.add(observer);
    try {
      return work.get();
    } finally {
      listeners.remove(observer);
      observers.remove(observer);
    }
  }

  @Override
  public void onCallStart(CallInfo call) {
    tell(listeners, listener -> listener.onCallStart(call));
  }

  @Override
  public void onCallEnd(CallEnd end) {
    tell(listeners, listener -> listener.onCallEnd(end));
  }

  @Override
  public void onAttempt(Attempt attempt) {
    tell(listeners, listener -> listener.onAttempt(attempt));
  }

  @Override
  public void onRestart(String reason) {
    tell(listeners, listener -> listener.onRestart(reason));
  }

  @Override
  public void onProgress(String message) {
    tell(listeners, listener -> listener.onProgress(message));
  }

  @Override
  public boolean observing() {
    for (CallObserver observer : observers) {
      if (observer.observing()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void onOpen(String simulator, String name, Supplier<Optional<Path>> runnerLog) {
    tell(observers, observer -> observer.onOpen(simulator, name, runnerLog));
  }

  @Override
  public void onCommand(Request request) {
    tell(observers, observer -> observer.onCommand(request));
  }

  @Override
  public void onExchange(Request request, String id, Outcome outcome, Duration took) {
    tell(observers, observer -> observer.onExchange(request, id, outcome, took));
  }

  @Override
  public void onReply(JsonNode data) {
    tell(observers, observer -> observer.onReply(data));
  }

  @Override
  public void onRecovery(String evidence) {
    tell(observers, observer -> observer.onRecovery(evidence));
  }

  @Override
  public void onScreen(Snapshot snapshot) {
    tell(observers, observer -> observer.onScreen(snapshot));
  }

  @Override
  public void onElement(Node node) {
    tell(observers, observer -> observer.onElement(node));
  }

  @Override
  public void onResult(Object result) {
    tell(observers, observer -> observer.onResult(result));
  }

  @Override
  public boolean endsWait() {
    return observers.stream().anyMatch(CallObserver::endsWait);
  }

  @Override
  public void onClose() {
    tell(observers, observer -> observer.onClose());
  }

  private static <T> void tell(List<T> all, Consumer<T> event) {
    for (T listener : all) {
      try {
        event.accept(listener);
      } catch (RuntimeException | AssertionError e) {
        LOG.warn("A listener failed", e);
      }
    }
  }
}
