/** The JUnit Jupiter extension. */
@NullMarked
package dev.planunit.junit;

import org.jspecify.annotations.NullMarked;
