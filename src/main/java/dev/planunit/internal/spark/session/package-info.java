/** The shared SparkContext, and the sessions that keep tests apart on it. */
@NullMarked
package dev.planunit.internal.spark.session;

import org.jspecify.annotations.NullMarked;
