package dev.truetap.tape.internal.mask;

/**
 * One text that a program typed.
 *
 * @param number its place among the run's distinct texts, from 1
 */
record Typed(int number, String text, Letters letters) {}
