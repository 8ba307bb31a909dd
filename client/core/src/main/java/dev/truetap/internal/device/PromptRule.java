package dev.truetap.internal.device;

import dev.truetap.Device;
import dev.truetap.Dispatched;
import dev.truetap.Selector;
import dev.truetap.Snapshot;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.CallObserver;
import dev.truetap.internal.operation.CallOptions;
import dev.truetap.internal.operation.Executor;
import dev.truetap.internal.operation.ForwardingExecutor;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.time.Deadline;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers a system prompt that stands in the way of a call, and then makes that call again, if it
 * provably did nothing. Each answer is a call of its own. Give the rule to the builder as a
 * listener, so that a wait ends as soon as it sees the prompt, and then {@link #apply} it.
 */
public final class PromptRule implements CallObserver {
  private static final int MAX_ANSWERS = 10;
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final List<String> buttons;

  /** Whether the last screen was a prompt to answer. It is null unless the call may give way. */
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<@Nullable Boolean> blocked = new ThreadLocal<>();

  /** A rule that presses the first of these labels that a prompt has. */
  public PromptRule(List<String> buttons) {
    this.buttons = buttons.stream().map(PromptRule::plain).toList();
  }

  /** The same device, under this rule. */
  public Device apply(Device device) {
    ExecutorDevice plain = ExecutorDevice.of(device);
    return buttons.isEmpty()
        ? device
        : new ExecutorDevice(new Answering(this, plain.executor()), plain.options());
  }

  @Override
  public void onScreen(Snapshot snapshot) {
    if (blocked.get() != null) {
      blocked.set(button(snapshot).isPresent());
    }
  }

  @Override
  public boolean endsWait() {
    return Boolean.TRUE.equals(blocked.get());
  }

  private <R> R run(Executor executor, Operation<R> operation, CallOptions options) {
    for (int answers = 0; ; answers++) {
      Failure failure;
      blocked.set(false);
      try {
        return executor.run(operation, options);
      } catch (Failure thrown) {
        failure = thrown;
      } finally {
        blocked.remove();
      }
      if (failure.dispatched() != Dispatched.NO || !failure.row().startsWith("element.")) {
        throw failure;
      }
      if (answers == MAX_ANSWERS) {
        throw failure.and("It gave up after answering " + MAX_ANSWERS + " prompts.");
      }
      boolean answered;
      try {
        // The key and the postcondition belong to the caller's own call.
        CallOptions own = new CallOptions(options.app(), PATIENCE, null, null, null);
        answered = answer(new ExecutorDevice(executor, own));
      } catch (Failure trouble) {
        failure.addSuppressed(trouble);
        throw failure;
      }
      if (!answered) {
        throw failure;
      }
    }
  }

  private boolean answer(Device device) {
    Snapshot prompt = device.snapshot();
    String label = button(prompt).orElse(null);
    if (label == null) {
      return false;
    }
    Selector button = Selector.label(label).and(Selector.type("Button"));
    device.find(button.within(Selector.type("Alert"))).tap();
    // A prompt that is still fading must not be answered a second time.
    Deadline deadline = Deadline.after(PATIENCE);
    while (labels(device.snapshot()).equals(labels(prompt))) {
      if (deadline.expired()) {
        return false;
      }
      try {
        deadline.sleep(Duration.ofMillis(100));
      } catch (InterruptedException e) {
        throw Failure.from(e);
      }
    }
    return true;
  }

  private Optional<String> button(Snapshot screen) {
    if (!Snapshot.PROMPT.equals(screen.systemSurface())) {
      return Optional.empty();
    }
    return screen.nodes().stream()
        .filter(node -> node.type().equals("Button"))
        .flatMap(node -> Stream.ofNullable(node.label()))
        .filter(label -> buttons.contains(plain(label)))
        .min(Comparator.comparing(label -> buttons.indexOf(plain(label))));
  }

  private static List<String> labels(Snapshot screen) {
    return screen.nodes().stream().flatMap(node -> Stream.ofNullable(node.label())).toList();
  }

  /** iOS writes "Don't Allow" with a curly apostrophe, which few people type. */
  private static String plain(String label) {
    return label.replace('’', '\'');
  }

  private record Answering(PromptRule rule, Executor inner) implements ForwardingExecutor {
    @Override
    public <R> R run(Operation<R> operation, CallOptions options) {
      return rule.run(inner, operation, options);
    }
  }
}
