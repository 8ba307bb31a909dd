/** Shares out simulators among tests, flows and sessions. */
@NullMarked
package dev.truetap.internal.pool;

import org.jspecify.annotations.NullMarked;
