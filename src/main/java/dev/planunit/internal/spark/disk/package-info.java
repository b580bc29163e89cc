/** The hooks in Hadoop and in Spark's scheduler through which a guard stands between a job and its files. */
@NullMarked
package dev.planunit.internal.spark.disk;

import org.jspecify.annotations.NullMarked;
