/** Compares two runs by their event logs. */
@NullMarked
package dev.planunit.internal.production.runs;

import org.jspecify.annotations.NullMarked;
