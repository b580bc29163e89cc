/** The command line. It needs no Spark. */
@NullMarked
package dev.planunit.cli;

import org.jspecify.annotations.NullMarked;
