package dev.truetap.conformance.simulation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One model runner's journal, with the real one's rules for a request whose id is known. */
final class ModelJournal {
  private static final int MAX_ENTRIES = 64;
  private static final int MAX_CLOSED_IDS = 4096;

  private static final class Entry {
    final ModelRequest order;
    final List<Consumer<ModelReply>> joined = new ArrayList<>();
    ModelReply status;

    /** What a later request under this id is told. Null until the command has finished. */
    @Nullable ModelReply replay;

    boolean closesId;

    Entry(ModelRequest order) {
      this.order = order;
      status = ModelReply.state("accepted", order);
    }
  }

  private final ModelClock clock;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Set<String> closedIds = new HashSet<>();
  private final Map<String, Span> proofs = new HashMap<>();

  ModelJournal(ModelClock clock) {
    this.clock = clock;
  }

  /** Gives the request its id and returns true, or else sees to its answer. */
  boolean claim(ModelRequest order, Consumer<ModelReply> answer) {
    Entry holder = entries.get(order.id());
    if (holder == null && closedIds.contains(order.id())) {
      answer.accept(ModelReply.ALREADY_FINISHED);
    } else if (holder != null && holder.replay == null) {
      holder.joined.add(answer);
    } else if (holder != null && holder.replay != null && holder.closesId) {
      answer.accept(holder.replay);
    } else {
      remove(order.id());
      entries.put(order.id(), new Entry(order));
      return true;
    }
    return false;
  }

  void start(ModelRequest order) {
    entry(order).status = ModelReply.state("started", order);
  }

  /** A command that was turned away, as busy or wedged, leaves its id free. */
  void finish(ModelRequest order, ModelReply answer, Fault.Memory memory) {
    Entry entry = entry(order);
    boolean retained = memory == Fault.Memory.WHOLE;
    entry.status = answer.journalled(order, retained);
    entry.replay = answer.ok() && !retained ? ModelReply.ALREADY_FINISHED : answer.secondHand();
    entry.closesId = order.mutates() && !answer.turnedAway();
    if (memory == Fault.Memory.EVICTED) {
      evict(entry);
    } else if (entry.status.proof()) {
      proofs.put(order.id(), new Span(clock.nanoTime(), ModelClock.NEVER));
    }
    entry.joined.forEach(waiter -> waiter.accept(answer.secondHand()));
  }

  private Entry entry(ModelRequest order) {
    return Objects.requireNonNull(entries.get(order.id()));
  }

  /**
   * Takes in so many mutations of other callers.
   *
   * @param onItsWay the ids of requests that have yet to arrive, which no flood is taken to outrun
   */
  void crowd(int commands, Predicate<String> onItsWay) {
    Iterator<Entry> oldest = List.copyOf(entries.values()).iterator();
    while (entries.size() + commands > MAX_ENTRIES && oldest.hasNext()) {
      Entry entry = oldest.next();
      if (entry.replay != null) {
        evict(entry);
      }
    }
    if (commands >= MAX_ENTRIES + MAX_CLOSED_IDS) {
      closedIds.removeIf(onItsWay.negate());
    }
  }

  private void evict(Entry entry) {
    remove(entry.order.id());
    if (entry.closesId) {
      closedIds.add(entry.order.id());
    }
  }

  private void remove(String id) {
    entries.remove(id);
    proofs.computeIfPresent(
        id, (same, held) -> new Span(held.from(), Math.min(held.to(), clock.nanoTime())));
  }

  ModelReply status(String id) {
    Entry entry = entries.get(id);
    return entry == null ? ModelReply.NOT_ACCEPTED : entry.status;
  }

  /** When it held proof of what became of this mutation, or null if it never did. */
  @Nullable Span proof(String id) {
    return proofs.get(id);
  }
}
