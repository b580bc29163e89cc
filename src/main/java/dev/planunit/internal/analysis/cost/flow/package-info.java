/** What is known or guessed of the rows and columns that pass between operators. */
@NullMarked
package dev.planunit.internal.analysis.cost.flow;

import org.jspecify.annotations.NullMarked;
