/** The file systems that show the made-up files of declared tables. */
@NullMarked
package dev.planunit.internal.spark.table.files;

import org.jspecify.annotations.NullMarked;
