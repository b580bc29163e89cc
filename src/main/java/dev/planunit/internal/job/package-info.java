/** The plans of a whole job: their names and their common outline. */
@NullMarked
package dev.planunit.internal.job;

import org.jspecify.annotations.NullMarked;
