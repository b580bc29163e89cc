/** Reads Spark's plan objects into the model. Operators go by class name, since their classes and packages differ between Spark lines. */
@NullMarked
package dev.planunit.internal.spark.read;

import org.jspecify.annotations.NullMarked;
