/** Compares the figures of two outlines, and gives the verdicts. */
@NullMarked
package dev.planunit.internal.diff.cost;

import org.jspecify.annotations.NullMarked;
