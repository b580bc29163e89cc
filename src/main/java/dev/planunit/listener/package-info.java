/** Records the plans of any Spark application, PySpark included. */
@NullMarked
package dev.planunit.listener;

import org.jspecify.annotations.NullMarked;
