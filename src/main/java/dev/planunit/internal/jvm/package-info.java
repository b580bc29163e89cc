/** What PlanUnit keeps for the whole JVM, how changes are undone, and which test is calling. */
@NullMarked
package dev.planunit.internal.jvm;

import org.jspecify.annotations.NullMarked;
