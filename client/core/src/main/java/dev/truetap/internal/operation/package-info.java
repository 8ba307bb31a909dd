/** Everything that a device can do, each ability once, and the executor that runs it. */
@NullMarked
package dev.truetap.internal.operation;

import org.jspecify.annotations.NullMarked;
