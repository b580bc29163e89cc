/** One rule for each kind of operator, which gives its rows, its work and its hazards. */
@NullMarked
package dev.planunit.internal.analysis.cost.operator;

import org.jspecify.annotations.NullMarked;
