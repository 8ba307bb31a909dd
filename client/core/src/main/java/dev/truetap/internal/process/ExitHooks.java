package dev.truetap.internal.process;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.LoggerFactory;

/**
 * Clean-ups that run, newest first, when the JVM exits or gets Ctrl-C or SIGTERM. They follow the
 * {@link GracefulStop}.
 */
public final class ExitHooks {
  private static final Deque<Runnable> HOOKS = new ConcurrentLinkedDeque<>();

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(ExitHooks::runAll, "truetap-exit"));
    } catch (IllegalStateException alreadyExiting) {
      LoggerFactory.getLogger(ExitHooks.class).debug("The JVM is exiting already");
    }
  }

  private ExitHooks() {}

  /** Makes sure that this class is loaded, and so that its shutdown hook is registered. */
  static void install() {}

  public static void add(Runnable hook) {
    HOOKS.push(hook);
  }

  public static void remove(Runnable hook) {
    HOOKS.remove(hook);
  }

  private static void runAll() {
    GracefulStop.stop();
    for (Runnable hook = HOOKS.poll(); hook != null; hook = HOOKS.poll()) {
      try {
        hook.run();
      } catch (RuntimeException e) {
        LoggerFactory.getLogger(ExitHooks.class).warn("A clean-up failed: {}", e.getMessage());
      }
    }
  }
}
