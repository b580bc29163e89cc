/** Reads and writes SQL statements without Spark. */
@NullMarked
package dev.planunit.internal.sql;

import org.jspecify.annotations.NullMarked;
