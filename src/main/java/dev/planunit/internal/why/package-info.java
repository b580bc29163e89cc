/** Explains a plan in words: why Spark chose what it chose, what that costs and what to try. */
@NullMarked
package dev.planunit.internal.why;

import org.jspecify.annotations.NullMarked;
