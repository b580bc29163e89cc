/** Follows the queries and writes of a running job. */
@NullMarked
package dev.planunit.internal.spark.job;

import org.jspecify.annotations.NullMarked;
