/** Turns what was done on a device into a Maestro flow or a JUnit test. */
@NullMarked
package dev.truetap.internal.export;

import org.jspecify.annotations.NullMarked;
