/** Runs a job's code while nothing that it asks of Spark takes effect. */
@NullMarked
package dev.planunit.internal.spark.dryrun;

import org.jspecify.annotations.NullMarked;
