/** The record behind each kind of operator. */
@NullMarked
package dev.planunit.internal.model.node;

import org.jspecify.annotations.NullMarked;
