package dev.truetap;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a call has ended.
 *
 * @param receipt the result of a mutating call that did not fail
 * @param error what the caller is about to be thrown, if anything
 * @since 0.2.0
 */
public record CallEnd(
    CallInfo call,
    Duration duration,
    @Nullable Receipt receipt,
    @Nullable TruetapException error) {}
