package dev.planunit.junit;

import dev.planunit.rule.PlanRules;
import dev.planunit.rule.RuleSet;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Holds every query and write that the class's tests run to a rule set. The tests need no change, and may keep their
 * own session. A test fails on a violation that is not in the baseline.
 *
 * <pre>{@code
 * @CheckPlanRules
 * class RevenueJobTest { ... }
 * }</pre>
 *
 * <p>Only test methods count: fixtures that {@code @BeforeEach} and {@code @BeforeAll} write are not checked. The class
 * fails if all its tests ran and none ran a query.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ExtendWith({PlanExtension.class, RulesExtension.class})
public @interface CheckPlanRules {
    /** A class that supplies the rules and has a constructor without parameters. */
    Class<? extends Supplier<RuleSet>> value() default Recommended.class;

    /** {@link PlanRules#recommended()}. */
    final class Recommended implements Supplier<RuleSet> {
        @Override
        public RuleSet get() {
            return PlanRules.recommended();
        }
    }

    /** {@link PlanRules#all()}. */
    final class All implements Supplier<RuleSet> {
        @Override
        public RuleSet get() {
            return PlanRules.all();
        }
    }
}
