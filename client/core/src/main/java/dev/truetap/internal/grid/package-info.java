/**
 * Operations that travel through Selenium Grid to {@code truetap serve} on a Mac. One such request
 * is a <em>hop</em>. {@link dev.truetap.internal.grid.GridSession} is the client's end, and {@link
 * dev.truetap.internal.grid.HopHandler} the Mac's.
 */
@NullMarked
package dev.truetap.internal.grid;

import org.jspecify.annotations.NullMarked;
