/** Puts declared tables into a session's catalog and shows Spark their made-up files. */
@NullMarked
package dev.planunit.internal.spark.table;

import org.jspecify.annotations.NullMarked;
