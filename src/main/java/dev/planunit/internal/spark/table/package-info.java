/** Puts declared tables into the catalog of a session, and finds them there. */
@NullMarked
package dev.planunit.internal.spark.table;

import org.jspecify.annotations.NullMarked;
