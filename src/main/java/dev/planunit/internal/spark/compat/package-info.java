/** What lets one jar run on every Spark line and both Scala versions. */
@NullMarked
package dev.planunit.internal.spark.compat;

import org.jspecify.annotations.NullMarked;
