/** Checks plans against rules on behalf of a test, and keeps the baseline of accepted violations. */
@NullMarked
package dev.planunit.internal.baseline;

import org.jspecify.annotations.NullMarked;
