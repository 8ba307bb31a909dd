package dev.truetap.internal.dispatch;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A mutating step that is about to be sent: enough to ask about it later, from another process.
 *
 * @param steps how many steps the command performs; more than one only for a {@code sequence}
 * @param last whether its success is the success of the whole call
 * @param afterDoubt whether an earlier step of the call may have been performed, unproven
 * @param runner the id of the runner that it goes to; null if it goes to {@code simctl}
 * @param until the sender's deadline, in epoch milliseconds
 * @param bypassesXctest whether no touch of it is left to XCTest; an entry without this field left
 *     its taps and drags to XCTest
 * @param child whether a child process does it, whose {@code ChildTag} has the command's id
 * @param witness an id that the runner journalled before the send; without one, no fence is tried
 */
public record Intent(
    String command,
    String commandId,
    int steps,
    boolean last,
    boolean afterDoubt,
    @Nullable String runner,
    @Nullable String logPath,
    long until,
    boolean bypassesXctest,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean child,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String witness) {
  /** Whether XCTest makes its touch. */
  boolean throughXctest() {
    return !bypassesXctest && Set.of("tap", "sequence", "drag").contains(command);
  }
}
