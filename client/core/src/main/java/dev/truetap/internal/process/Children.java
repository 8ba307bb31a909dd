package dev.truetap.internal.process;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts simctl, and finds a tagged child again. The fault simulation supplies its own. */
public interface Children {
  /** The processes of this machine. */
  Children SYSTEM =
      new Children() {
        @Override
        public Child.Result run(List<String> line, Duration timeout, @Nullable ChildTag tag) {
          return Child.run(line, new byte[0], timeout, null, Map.of(), tag);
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

  /** Runs the command line to its end or its timeout. Only one that reads has no tag. */
  Child.Result run(List<String> line, Duration timeout, @Nullable ChildTag tag);

  /** The id of a process of the child whose tag has this id, or empty once it has ended. */
  Optional<Long> running(String id);

  /** Ends that child, and says whether it is gone. */
  boolean end(String id);
}
