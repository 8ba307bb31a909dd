/** What the checks of Truetap on a Grid share. */
@NullMarked
package dev.truetap.conformance.grid;

import org.jspecify.annotations.NullMarked;
