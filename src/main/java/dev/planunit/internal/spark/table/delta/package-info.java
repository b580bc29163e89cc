/** Declares and exports Delta tables. */
@NullMarked
package dev.planunit.internal.spark.table.delta;

import org.jspecify.annotations.NullMarked;
