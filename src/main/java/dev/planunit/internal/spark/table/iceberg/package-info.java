/** Declares and exports Iceberg tables. */
@NullMarked
package dev.planunit.internal.spark.table.iceberg;

import org.jspecify.annotations.NullMarked;
