/** The snapshot format: its tree, printer and parser. It knows nothing of plans. */
@NullMarked
package dev.planunit.internal.outline;

import org.jspecify.annotations.NullMarked;
