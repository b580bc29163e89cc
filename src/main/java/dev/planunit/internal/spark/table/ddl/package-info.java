/** Loads and exports DDL statements, and hands each table to the code of its format. */
@NullMarked
package dev.planunit.internal.spark.table.ddl;

import org.jspecify.annotations.NullMarked;
