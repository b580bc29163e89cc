/** Which test is running, under which settings, and what its files are called. */
@NullMarked
package dev.planunit.internal.run;

import org.jspecify.annotations.NullMarked;
