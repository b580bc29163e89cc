/** The AssertJ classes behind {@code assertThatPlan}. */
@NullMarked
package dev.planunit.assertion;

import org.jspecify.annotations.NullMarked;
