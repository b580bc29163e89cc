/** The types, values, statistics and formats of tables, as every other layer speaks of them. */
@NullMarked
package dev.planunit.internal.data;

import org.jspecify.annotations.NullMarked;
