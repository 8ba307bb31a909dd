/** Writes runs and traces as HTML and JUnit XML. */
@NullMarked
package dev.truetap.report.internal;

import org.jspecify.annotations.NullMarked;
