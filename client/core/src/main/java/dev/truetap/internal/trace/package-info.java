/** What a device did, as one stream of events for logs, progress and reports. */
@NullMarked
package dev.truetap.internal.trace;

import org.jspecify.annotations.NullMarked;
