/** Entry points: assertions on Spark query plans, ways to obtain a plan, and sessions to plan in. */
@NullMarked
package dev.planunit;

import org.jspecify.annotations.NullMarked;
