/** The check behind matchesSnapshot and isNoWorseThanSnapshot. */
@NullMarked
package dev.planunit.internal.snapshot;

import org.jspecify.annotations.NullMarked;
