/**
 * JavaScript for flows, on GraalJS. Scripts run in a child JVM, since only a process can be held to
 * a limit of memory. It sends no request and keeps no file: for all of that it asks its parent.
 */
@NullMarked
package dev.truetap.script.internal;

import org.jspecify.annotations.NullMarked;
