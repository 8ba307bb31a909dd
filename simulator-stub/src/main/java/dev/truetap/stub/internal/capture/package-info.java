/** Reads screens that were captured on real simulators, as app files with one still screen. */
@NullMarked
package dev.truetap.stub.internal.capture;

import org.jspecify.annotations.NullMarked;
