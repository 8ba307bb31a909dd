/** What scripts read and send, and the record by which they run the same way a second time. */
@NullMarked
package dev.truetap.flow.internal.script;

import org.jspecify.annotations.NullMarked;
