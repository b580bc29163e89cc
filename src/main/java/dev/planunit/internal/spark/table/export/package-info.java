/** Sizes up existing tables for their declarations. */
@NullMarked
package dev.planunit.internal.spark.table.export;

import org.jspecify.annotations.NullMarked;
