/** The tape file, and what its requests and replies mean. */
@NullMarked
package dev.truetap.tape.internal.format;

import org.jspecify.annotations.NullMarked;
