/** The checks on how the operators of two outlines differ. */
@NullMarked
package dev.planunit.internal.diff.shape;

import org.jspecify.annotations.NullMarked;
