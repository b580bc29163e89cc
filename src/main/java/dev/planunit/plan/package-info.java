/** The plan model: an immutable tree of operators that knows nothing of Spark's classes, and the facts that follow from it. */
@NullMarked
package dev.planunit.plan;

import org.jspecify.annotations.NullMarked;
