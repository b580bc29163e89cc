/** Words, sizes and text files, as every other package writes and reads them. */
@NullMarked
package dev.planunit.internal.text;

import org.jspecify.annotations.NullMarked;
