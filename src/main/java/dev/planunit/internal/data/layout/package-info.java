/** The sizes that a declaration gives, and the partitions and made-up files that follow from them. */
@NullMarked
package dev.planunit.internal.data.layout;

import org.jspecify.annotations.NullMarked;
