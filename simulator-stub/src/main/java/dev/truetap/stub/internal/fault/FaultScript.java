package dev.truetap.stub.internal.fault;

import dev.truetap.stub.internal.device.DeviceFolder;
import dev.truetap.stub.internal.device.Simulator;
import dev.truetap.stub.internal.fault.Fault.Action;
import dev.truetap.stub.internal.fault.Fault.Phase;
import dev.truetap.stub.internal.fault.Fault.Scope;
import dev.truetap.stub.internal.json.BadInputException;
import dev.truetap.stub.internal.json.Json;
import dev.truetap.stub.internal.json.JsonLines;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The faults that users append to a device's {@code faults.jsonl}. Each is used as often as it says
 * and no more, however many runners and tools read the file.
 */
public final class FaultScript implements Closeable {
  /** The part of a runner that immediate faults act on. */
  public interface Routes {
    void blockDirect();

    void dropIdle();

    void unblock();
  }

  /** How long the real runner keeps to its private snapshot backend. */
  private static final long DEGRADED_MS = 120_000;

  private record Armed(FaultLines.Line line, Fault fault) {}

  private final Path path;
  private final FaultLines lines;
  private final FaultUses uses;
  private final JsonLines fired;
  private final Simulator simulator;
  private final @Nullable Routes routes;
  private final Consumer<String> log;
  private final List<Armed> armed = new ArrayList<>();
  private final AtomicInteger clearings = new AtomicInteger();

  /** Without {@code routes}, the faults that need them are left for a runner. */
  public FaultScript(
      DeviceFolder folder, Simulator simulator, @Nullable Routes routes, Consumer<String> log)
      throws IOException {
    this.path = folder.faults();
    this.lines = new FaultLines(path);
    this.uses = new FaultUses(folder.faultUses());
    this.fired = new JsonLines(folder.fired());
    this.simulator = simulator;
    this.routes = routes;
    this.log = log;
  }

  /** Takes in new lines, and applies those that need no request. Cheap if there are none. */
  public synchronized void refresh() throws IOException {
    FaultLines.News news = lines.read();
    if (!news.rewritten() && news.lines().isEmpty() && !news.tooLarge()) {
      return;
    }
    FileLock lock = uses.lock();
    try (lock) {
      if (news.rewritten()) {
        armed.clear();
        uses.forget();
      }
      if (news.tooLarge()) {
        refuse(new FaultLines.Line(1, "too large"), "the file is larger than 16 MiB; empty it");
      }
      for (FaultLines.Line line : news.lines()) {
        takeIn(line);
      }
    }
  }

  /**
   * Uses up the faults for one request: at most one a phase, none that it cannot reach, and none
   * that is not {@code possible} for it.
   */
  public synchronized List<Fault> forRequest(
      String command, boolean readOnly, Predicate<Fault> possible) throws IOException {
    refresh();
    List<Fault> plan = new ArrayList<>();
    boolean connected = true;
    for (Phase phase : Phase.values()) {
      List<Armed> matching = new ArrayList<>();
      for (Armed candidate : armed) {
        Fault fault = candidate.fault();
        boolean reachable = connected || fault.action().scope() != Scope.NETWORK;
        if (fault.tool().isEmpty()
            && fault.phase() == phase
            && reachable
            && fault.matches(command, readOnly)
            && possible.test(fault)) {
          matching.add(candidate);
        }
      }
      Fault fault = choose(matching);
      if (fault == null) {
        continue;
      }
      plan.add(fault);
      Scope scope = fault.action().scope();
      connected &= scope != Scope.NETWORK;
      boolean dropped = !connected && phase == Phase.BEFORE_ACCEPT && fault.action() != Action.LATE;
      if (dropped || scope == Scope.PROCESS) {
        break;
      }
    }
    return plan;
  }

  /** Uses up the fault for one run of a tool, if there is one. */
  public synchronized @Nullable Fault forTool(String tool, String command) throws IOException {
    refresh();
    List<Armed> matching = new ArrayList<>();
    for (Armed candidate : armed) {
      Fault fault = candidate.fault();
      if (fault.tool().equals(tool) && fault.matches(command, false)) {
        matching.add(candidate);
      }
    }
    return choose(matching);
  }

  /** How often the script has been cleared. A pause that it scripted ends when this changes. */
  public int clearings() {
    return clearings.get();
  }

  public void markFired(Fault fault, String commandId) {
    fired.append(
        Json.object()
            .put("line", fault.line())
            .put("action", Fault.word(fault.action()))
            .put("commandId", commandId));
  }

  private void takeIn(FaultLines.Line line) throws IOException {
    // Text added to a last line that had no line break changes that line.
    if (!armed.isEmpty() && armed.get(armed.size() - 1).fault().line() == line.number()) {
      armed.remove(armed.size() - 1);
    }
    Fault fault;
    try {
      fault = FaultReader.read(line.number(), line.text());
    } catch (BadInputException e) {
      refuse(line, String.valueOf(e.getMessage()));
      return;
    }
    if (fault == null) {
      return;
    }
    if (fault.action().scope() == Scope.IMMEDIATE) {
      apply(line, fault);
    } else if (!fault.isSpentAfter(uses.of(line))) {
      armed.add(new Armed(line, fault));
    }
  }

  /** Reports a bad line once, however many readers find it. */
  private void refuse(FaultLines.Line line, String why) throws IOException {
    if (uses.of(line) == 0) {
      uses.add(line);
      fired.append(Json.object().put("line", line.number()).put("error", why));
      log.accept("TRUETAP_STUB_BAD_FAULT " + path + " line " + line.number() + ": " + why);
    }
  }

  private void apply(FaultLines.Line line, Fault fault) throws IOException {
    Action action = fault.action();
    if (action == Action.CLEAR) {
      clearings.incrementAndGet();
      // Every reader must forget, though only the first reports it.
      armed.clear();
      if (routes != null) {
        routes.unblock();
      }
    }
    if (uses.of(line) > 0) {
      return;
    }
    if (action == Action.CLEAR) {
      degrade(0);
    } else if (action == Action.RESET_APP) {
      simulator.change("", simulator::reset);
    } else if (action == Action.PROMPT_NOW) {
      simulator.change("", () -> fault.raisePromptOn(simulator));
    } else {
      if (routes == null) {
        return;
      }
      if (action == Action.BLOCK_DIRECT) {
        routes.blockDirect();
      } else if (action == Action.DEGRADE) {
        degrade(fault.millis() < 0 ? DEGRADED_MS : fault.millis());
      } else {
        routes.dropIdle();
      }
    }
    uses.add(line);
    // Written last, so that whoever waits for the line finds the change made.
    markFired(fault, "");
  }

  private void degrade(long millis) {
    simulator.change(
        "",
        () -> {
          simulator.degradeSnapshots(millis);
          return true;
        });
  }

  /** The first that is due. Those still skipping count this occasion, whichever fires. */
  private @Nullable Fault choose(List<Armed> matching) throws IOException {
    if (matching.isEmpty()) {
      return null;
    }
    FileLock lock = uses.lock();
    try (lock) {
      Fault chosen = null;
      for (Armed candidate : matching) {
        Fault fault = candidate.fault();
        long met = uses.of(candidate.line());
        if (met < fault.skip()) {
          uses.add(candidate.line());
        } else if (fault.isSpentAfter(met)) {
          armed.removeIf(spent -> spent.fault().line() == fault.line());
        } else if (chosen == null) {
          chosen = fault;
          if (fault.times() >= 0) {
            uses.add(candidate.line());
          }
        }
      }
      return chosen;
    }
  }

  @Override
  public void close() throws IOException {
    try (uses) {
      fired.close();
    }
  }
}
