/** Reads the text that {@code explain} prints into the plan model, without Spark. */
@NullMarked
package dev.planunit.internal.explain;

import org.jspecify.annotations.NullMarked;
