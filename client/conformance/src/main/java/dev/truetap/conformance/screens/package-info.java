/** Taps the labels of screens that were captured on real simulators, and judges each touch. */
@NullMarked
package dev.truetap.conformance.screens;

import org.jspecify.annotations.NullMarked;
