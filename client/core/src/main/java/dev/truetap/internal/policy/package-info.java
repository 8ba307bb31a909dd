/**
 * The decisions: what a reply proves, and what to do next. Nothing here reads a clock, a file or a
 * socket.
 */
@NullMarked
package dev.truetap.internal.policy;

import org.jspecify.annotations.NullMarked;
