package dev.planunit.plan;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One operator of a physical plan. Wrappers that decide nothing, such as query stages, code generation stages and
 * row conversions, have no node.
 */
public sealed interface Node
        permits Scan,
                Input,
                Cache,
                Filter,
                Project,
                Exchange,
                ShuffleRead,
                Coalesce,
                Reuse,
                Join,
                Aggregate,
                Sort,
                Window,
                WindowGroupLimit,
                Limit,
                Expand,
                Generate,
                Union,
                Sample,
                OpaqueCode,
                Stateful,
                Subquery,
                Write,
                Command,
                UnknownOperator {

    /** The parts that all kinds of node share. */
    Operator operator();

    /** Spark's name for the operator, such as {@code BroadcastHashJoin}. */
    default String name() {
        return operator().name();
    }

    /** The operators whose rows it takes in. */
    default List<Node> children() {
        return operator().children();
    }

    /** The subqueries that its expressions use. */
    default List<Subquery> subqueries() {
        return operator().subqueries();
    }

    /**
     * Everything that it evaluates, with an {@linkplain Expression.Kind#ALIAS alias} for each column that it computes
     * or renames.
     */
    default List<Expression> expressions() {
        return operator().expressions();
    }

    /** The distinct {@linkplain Expression#isCostly() costly calls} among its expressions. */
    default List<Expression> costlyCalls() {
        return operator().costlyCalls();
    }

    default Fact<Estimate> estimate() {
        return operator().estimate();
    }

    default Fact<Codegen> codegen() {
        return operator().codegen();
    }

    /** A measurement from the run. It is unknown, never zero, if the query did not run or Spark did not fill it. */
    default Fact<Long> metric(Metric metric) {
        Fact<Map<Metric, Long>> metrics = operator().metrics();
        if (!metrics.isKnown()) {
            return Fact.unknown(metrics.whyUnknown());
        }
        Long value = metrics.value().get(metric);
        String words = metric.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return value != null ? Fact.of(value) : Fact.unknown("Spark did not record " + words + " for " + name());
    }

    /** Whether it runs in Databricks' Photon engine. */
    default boolean isPhoton() {
        return operator().photon();
    }

    /** What a plan text lacks of this operator, as a clause that says how to get it. */
    default Optional<String> gap() {
        return operator().gap();
    }

    /** Whether operators of this kind may run within it without showing in the plan. */
    default boolean mayHide(Class<? extends Node> kind) {
        // A UDF may sit in the part of a list that a text cut off.
        if (kind == OpaqueCode.class) {
            for (Expression expression : expressions()) {
                if (expression.contains(Expression.Kind.UNKNOWN)) {
                    return true;
                }
            }
        }
        return false;
    }
}
