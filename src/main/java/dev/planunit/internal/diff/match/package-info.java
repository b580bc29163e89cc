/** Gives each operator of one outline its counterpart in the other. */
@NullMarked
package dev.planunit.internal.diff.match;

import org.jspecify.annotations.NullMarked;
