/** The changes that the checks find, and their sentences. */
@NullMarked
package dev.planunit.internal.diff.wording;

import org.jspecify.annotations.NullMarked;
