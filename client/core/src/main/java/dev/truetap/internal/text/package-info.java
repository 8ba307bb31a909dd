/** Text and JSON forms that the front ends share. */
@NullMarked
package dev.truetap.internal.text;

import org.jspecify.annotations.NullMarked;
