/** What changed between two plans, and whether it is worse. */
@NullMarked
package dev.planunit.diff;

import org.jspecify.annotations.NullMarked;
