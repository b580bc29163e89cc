/**
 * Each patch of a private field of Spark or Hadoop, and each look at a call stack. A hook is installed for its first
 * user, proves that it works, and is removed after its last ({@link dev.planunit.internal.jvm.Jvm#share}).
 */
@NullMarked
package dev.planunit.internal.spark.hooks;

import org.jspecify.annotations.NullMarked;
