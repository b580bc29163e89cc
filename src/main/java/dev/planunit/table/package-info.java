/** Tables at their production size without data, small real tables, and the export of declarations. */
@NullMarked
package dev.planunit.table;

import org.jspecify.annotations.NullMarked;
