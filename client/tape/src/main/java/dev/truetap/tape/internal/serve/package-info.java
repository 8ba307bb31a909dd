/** The loopback server that stands in for a runner, recording or replaying. */
@NullMarked
package dev.truetap.tape.internal.serve;

import org.jspecify.annotations.NullMarked;
