/** Rules that every plan is held to: a small language for your own, and a catalogue. Start at {@code PlanRules}. */
@NullMarked
package dev.planunit.rule;

import org.jspecify.annotations.NullMarked;
