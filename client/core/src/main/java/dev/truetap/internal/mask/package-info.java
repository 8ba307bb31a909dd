/** Finds secret text however an app or a tool shows it, for flows, tapes and traces to hide. */
@NullMarked
package dev.truetap.internal.mask;

import org.jspecify.annotations.NullMarked;
