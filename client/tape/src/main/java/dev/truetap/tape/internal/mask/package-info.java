/** Keeps typed text off tapes, and puts it back on replay. */
@NullMarked
package dev.truetap.tape.internal.mask;

import org.jspecify.annotations.NullMarked;
