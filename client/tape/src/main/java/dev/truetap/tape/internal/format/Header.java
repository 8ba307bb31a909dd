package dev.truetap.tape.internal.format;

import org.jspecify.annotations.Nullable;

/**
 * A tape's first line: what a replay must set up for the program to ask the same things again.
 *
 * @param masked whether typed text was replaced by placeholders
 * @param app the default app that the program was given
 * @param simctl whether the program was given a simulator to call simctl on
 */
public record Header(boolean masked, @Nullable String app, boolean simctl) {}
