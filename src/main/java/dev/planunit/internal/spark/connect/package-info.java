/** Gets the plan of a Spark Connect Dataset, with only the Connect client on the class path. */
@NullMarked
package dev.planunit.internal.spark.connect;

import org.jspecify.annotations.NullMarked;
