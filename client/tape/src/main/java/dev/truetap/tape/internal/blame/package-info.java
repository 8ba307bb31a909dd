/** Finds the reply that broke a run, by running the program again. */
@NullMarked
package dev.truetap.tape.internal.blame;

import org.jspecify.annotations.NullMarked;
