package dev.truetap;

import java.time.Instant;

/**
 * One entry that an app's process wrote to the system's log.
 *
 * @param level {@code Info}, {@code Default}, {@code Error} or {@code Fault}
 * @since 0.2.0
 */
public record LogEntry(Instant time, String level, String message) {}
