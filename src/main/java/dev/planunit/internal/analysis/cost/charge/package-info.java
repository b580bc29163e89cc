/** The prices of the steps of a query, and what they add up to for one operator. */
@NullMarked
package dev.planunit.internal.analysis.cost.charge;

import org.jspecify.annotations.NullMarked;
