/** What each check leaves in the output folder, for the report and the command line. */
@NullMarked
package dev.planunit.internal.record;

import org.jspecify.annotations.NullMarked;
