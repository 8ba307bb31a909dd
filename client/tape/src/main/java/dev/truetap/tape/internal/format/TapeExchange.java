package dev.truetap.tape.internal.format;

/**
 * One request and what came of it.
 *
 * @param atMs when the request arrived, since the recording began
 * @param tookMs how long its outcome took
 */
public record TapeExchange(long atMs, long tookMs, TapeRequest request, TapeOutcome outcome) {}
