/** Aligns two recorded runs and finds where they differ. */
@NullMarked
package dev.truetap.tape.internal.compare;

import org.jspecify.annotations.NullMarked;
