/** Declares tables from event logs, and checks declarations against them. */
@NullMarked
package dev.planunit.internal.production.tables;

import org.jspecify.annotations.NullMarked;
