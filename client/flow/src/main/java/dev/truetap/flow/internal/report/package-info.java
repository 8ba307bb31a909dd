/** What a run's logs say of its flows and steps. */
@NullMarked
package dev.truetap.flow.internal.report;

import org.jspecify.annotations.NullMarked;
