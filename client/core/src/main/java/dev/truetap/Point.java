package dev.truetap;

/**
 * A position on the screen, in points from the top left.
 *
 * @since 0.1.0
 */
public record Point(double x, double y) {}
