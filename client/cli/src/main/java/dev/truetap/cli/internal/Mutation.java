package dev.truetap.cli.internal;

import dev.truetap.Receipt;
import java.io.IOException;

/** A command that makes one mutating call. It takes {@code --key}, which its device carries. */
public interface Mutation extends CommandAction {
  /** Makes the call on {@link Invocation#device}. */
  Receipt perform(Invocation in) throws IOException;

  @Override
  default CommandResult run(Invocation in) throws IOException {
    return CommandResult.of(perform(in));
  }
}
