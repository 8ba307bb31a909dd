/** Runs a user's program against the loopback server. */
@NullMarked
package dev.truetap.tape.internal.run;

import org.jspecify.annotations.NullMarked;
