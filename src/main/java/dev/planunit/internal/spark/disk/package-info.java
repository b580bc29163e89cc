/** The local disk as Hadoop sees it, with a check before each change. */
@NullMarked
package dev.planunit.internal.spark.disk;

import org.jspecify.annotations.NullMarked;
