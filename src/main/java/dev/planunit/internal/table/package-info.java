/** What a table declaration says, and the files that follow from it. Nothing here needs Spark. */
@NullMarked
package dev.planunit.internal.table;

import org.jspecify.annotations.NullMarked;
