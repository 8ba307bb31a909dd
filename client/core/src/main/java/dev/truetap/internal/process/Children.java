package dev.truetap.internal.process;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts simctl, and finds a tagged child again. The fault simulation supplies its own. */
public interface Children {
  /** The processes of this machine. */
  Children SYSTEM =
      new Children() {
        @Override
        public Child.Result run(
            List<String> line, Simctl.Command command, Duration timeout, @Nullable ChildTag tag) {
          return Child.run(
              line,
              command.input().getBytes(StandardCharsets.UTF_8),
              timeout,
              null,
              command.variables(),
              tag);
        }

        @Override
        public Optional<Long> running(String id) {
          return ChildTag.running(id).stream().map(ProcessHandle::pid).findFirst();
        }

        @Override
        public boolean end(String id) {
          return ChildTag.end(id);
        }
      };

  /** Runs the command's line to its end or its timeout. Only one that reads has no tag. */
  Child.Result run(
      List<String> line, Simctl.Command command, Duration timeout, @Nullable ChildTag tag);

  /** The id of a process of the child whose tag has this id, or empty once it has ended. */
  Optional<Long> running(String id);

  /** Ends that child, and says whether it is gone. */
  boolean end(String id);
}
