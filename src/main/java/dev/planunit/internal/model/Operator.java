package dev.planunit.internal.model;

import dev.planunit.internal.expression.Expr;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Estimate;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Metric;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Subquery;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** What every {@link Node} has, whatever its kind. Operators are equal only to themselves, and so are nodes. */
public final class Operator {
    private final String name;
    private final List<Node> children;
    private final List<Subquery> subqueries;
    private final List<Expression> expressions;
    private final List<Expression> costlyCalls;
    private final Fact<Estimate> estimate;
    private final Fact<Codegen> codegen;
    private final Fact<Map<Metric, Long>> metrics;
    private final Engine engine;
    private final Optional<String> truncation;
    private final IntSupplier sourceHash;
    private final Supplier<SizeFacts> sizeFacts;
    private final Optional<Plan> filledBy;
    private final Optional<Object> cacheIdentity;

    private Operator(Builder builder) {
        name = builder.name;
        children = List.copyOf(builder.children);
        subqueries = List.copyOf(builder.subqueries);
        expressions = List.copyOf(builder.expressions);
        Set<Expression> calls = new LinkedHashSet<>();
        for (Expression expression : expressions) {
            calls.addAll(Expr.costlyCalls(expression));
        }
        costlyCalls = List.copyOf(calls);
        estimate = builder.estimate;
        codegen = builder.codegen;
        metrics = builder.metrics;
        engine = builder.engine;
        truncation = builder.truncation;
        sourceHash = builder.sourceHash;
        sizeFacts = builder.sizeFacts;
        filledBy = builder.filledBy;
        cacheIdentity = builder.cacheIdentity;
    }

    /** Starts an operator by Spark's name for it, such as {@code SortMergeJoin}. */
    public static Builder named(String name) {
        return new Builder(name);
    }

    public static Operator of(Node node) {
        return ((ModelNode) node).operator();
    }

    String name() {
        return name;
    }

    List<Node> children() {
        return children;
    }

    List<Subquery> subqueries() {
        return subqueries;
    }

    List<Expression> expressions() {
        return expressions;
    }

    List<Expression> costlyCalls() {
        return costlyCalls;
    }

    Fact<Estimate> estimate() {
        return estimate;
    }

    Fact<Codegen> codegen() {
        return codegen;
    }

    public Fact<Map<Metric, Long>> metrics() {
        return metrics;
    }

    Engine engine() {
        return engine;
    }

    /** What a plan text lacks of this operator, as a clause that says how to get it. */
    public Optional<String> truncation() {
        return truncation;
    }

    public SizeFacts sizeFacts() {
        return sizeFacts.get();
    }

    public int sourceHash() {
        return sourceHash.getAsInt();
    }

    /** For the input that reads a checkpoint, the query that filled it, if that was a part of the same job. */
    public Optional<Plan> filledBy() {
        return filledBy;
    }

    /** For a cache, an object that is the same in all the queries that read it. */
    public Optional<Object> cacheIdentity() {
        return cacheIdentity;
    }

    @Override
    public String toString() {
        return name;
    }

    /** Collects an operator's parts. Facts that are not given are unknown. */
    public static final class Builder {
        private static final Fact<Estimate> NO_ESTIMATE = Fact.unknown("the plan holds no estimates");
        private static final Fact<Codegen> NO_CODEGEN = Fact.unknown("the plan does not show code generation");
        private static final Fact<Map<Metric, Long>> NO_METRICS = Fact.unknown("the query has not run");

        private final String name;
        private List<? extends Node> children = List.of();
        private List<Subquery> subqueries = List.of();
        private List<Expression> expressions = List.of();
        private Fact<Estimate> estimate = NO_ESTIMATE;
        private Fact<Codegen> codegen = NO_CODEGEN;
        private Fact<Map<Metric, Long>> metrics = NO_METRICS;
        private Engine engine = Engine.SPARK;
        private Optional<String> truncation = Optional.empty();
        private IntSupplier sourceHash = () -> 0;
        private Supplier<SizeFacts> sizeFacts = () -> SizeFacts.NONE;
        private Optional<Plan> filledBy = Optional.empty();
        private Optional<Object> cacheIdentity = Optional.empty();

        private Builder(String name) {
            this.name = name;
        }

        public Builder children(List<? extends Node> value) {
            children = value;
            return this;
        }

        public Builder subqueries(List<Subquery> value) {
            subqueries = value;
            return this;
        }

        /** See {@link Node#expressions()}. */
        public Builder expressions(List<Expression> value) {
            expressions = value;
            return this;
        }

        public Builder estimate(Fact<Estimate> value) {
            estimate = value;
            return this;
        }

        public Builder codegen(Fact<Codegen> value) {
            codegen = value;
            return this;
        }

        /** Only metrics that were filled belong in the map. */
        public Builder metrics(Fact<Map<Metric, Long>> value) {
            metrics = value;
            return this;
        }

        public Builder engine(Engine value) {
            engine = value;
            return this;
        }

        public Builder truncation(String reason) {
            truncation = Optional.of(reason);
            return this;
        }

        /** Tells apart leaves that look alike but read other rows, such as two versions of a table. */
        public Builder sourceHash(IntSupplier value) {
            sourceHash = value;
            return this;
        }

        public Builder sizeFacts(Supplier<SizeFacts> value) {
            sizeFacts = value;
            return this;
        }

        public Builder filledBy(Plan query) {
            filledBy = Optional.of(query);
            return this;
        }

        public Builder cacheIdentity(Object value) {
            cacheIdentity = Optional.of(value);
            return this;
        }

        public Operator build() {
            return new Operator(this);
        }
    }
}
