package dev.planunit.internal.outline.fromplan;

import static dev.planunit.internal.text.Digests.combine;

import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.model.node.ScanNode;
import dev.planunit.internal.text.Digests;
import dev.planunit.internal.text.SparkLine;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Input;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Sample;
import dev.planunit.plan.Scan;
import dev.planunit.plan.WindowGroupLimit;
import dev.planunit.plan.Write;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Digests all of a query that its shape leaves out: its columns, functions and constants, and the settings. What differs
 * between two runs of the same code takes no part, such as ids, seeds and function objects.
 */
final class QueryDigest {
    /** Spark derives these for a join, with constants that follow the sizes. */
    private static final Set<Kind> DERIVED = EnumSet.of(Kind.RUNTIME_FILTER, Kind.DYNAMIC_PRUNING);

    private static final Set<String> OF_THE_MACHINE = Set.of(QueryFacts.TODAY, QueryFacts.TIME_ZONE);

    private final Map<Long, Long> columns = new HashMap<>();
    private final Map<Expression, Long> known = new IdentityHashMap<>();
    private final boolean withConstants;

    private QueryDigest(boolean withConstants) {
        this.withConstants = withConstants;
    }

    /** @param nodes those that the author wrote, from the top down */
    static long of(Plan plan, List<Node> nodes) {
        // The optimizer folds the date into constants, so a query that reads the clock gives them as they were written.
        List<Expression> written = QueryFacts.of(plan).withoutDate().orElse(List.of());
        QueryDigest operators = new QueryDigest(written.isEmpty());
        long digest = combine(Digests.of(SparkLine.CURRENT.orElse("")), new QueryDigest(true).inOrder(written));
        for (Map.Entry<String, String> setting : plan.context().settings().entrySet()) {
            digest += OF_THE_MACHINE.contains(setting.getKey()) ? 0 : Digests.of(setting.toString());
        }
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Node node = nodes.get(i);
            if (node instanceof Scan scan) {
                operators.noteColumnsOf(scan);
            }
            digest = combine(combine(digest, operators.ofAll(node.expressions())), operators.ofArguments(node));
        }
        return digest;
    }

    /** Two tables may have a column of one name, and of very different widths. */
    private void noteColumnsOf(Scan scan) {
        for (Expression column : scan.expressions()) {
            if (column.kind() == Kind.COLUMN && scan.table().sizeDeclared()) {
                columns.putIfAbsent(
                        column.id(), combine(of(column), Digests.of(scan.table().name())));
            }
        }
    }

    /** Goes up from the tables and numbers their columns, so that it counts which of two namesakes a condition tests. */
    private long inOrder(List<Expression> fromTheTop) {
        long digest = 0;
        for (int i = fromTheTop.size() - 1; i >= 0; i--) {
            Expression expression = fromTheTop.get(i);
            if (expression.kind() == Kind.COLUMN) {
                columns.putIfAbsent(expression.id(), combine(of(expression), i));
            }
            digest = combine(digest, of(expression));
        }
        return digest;
    }

    private long ofArguments(Node node) {
        if (node instanceof Scan scan) {
            return ofAll(scan.partitionFilters().orElse(List.of()))
                    + ofAll(ScanNode.of(scan).handedFilters())
                    + scan.table().identity().locations().stream()
                            .mapToLong(QueryDigest::ofPartitionFolders)
                            .sum();
        } else if (node instanceof Write write) {
            // These constants always count, since an option such as replaceWhere is no expression of the query.
            return new QueryDigest(true)
                    .ofAll(write.replaced().map(Write.Replaced::conditions).orElse(List.of()));
        } else if (node instanceof Limit limit) {
            return limit.rows().orElse(0);
        } else if (node instanceof WindowGroupLimit limit) {
            return limit.limit();
        } else if (node instanceof Sample sample) {
            return Double.doubleToLongBits(sample.fraction());
        } else if (node instanceof Coalesce coalesce) {
            return coalesce.partitions();
        } else if (node instanceof Exchange exchange) {
            return exchange.origin().isAuthor() ? exchange.partitions().orElse(0) : 0;
        } else if (node instanceof Input input) {
            return input.rows().orElse(0);
        }
        return Operator.of(node).sizeFacts().generatedRows().orElse(0);
    }

    /** The folders above a table's partitions may be temporary ones. */
    private static long ofPartitionFolders(String location) {
        return Digests.of(location.contains("=") ? location.substring(location.indexOf('=')) : "");
    }

    /** The order does not count, since Spark keeps some lists in sets. */
    private long ofAll(List<Expression> expressions) {
        long digest = 0;
        for (Expression expression : expressions) {
            digest += of(expression);
        }
        return digest;
    }

    private long of(Expression expression) {
        if (expression.kind() == Kind.COLUMN) {
            // Spark names a result after its expression, constants included.
            String name = expression.name().split("\\(", -1)[0].toLowerCase(Locale.ROOT);
            return columns.getOrDefault(expression.id(), Digests.of(name));
        } else if (expression.kind() == Kind.LITERAL) {
            return withConstants ? ConstantDigests.of(expression) : 0;
        }
        Long digest = known.get(expression);
        if (digest == null) {
            digest = ofCall(expression);
            known.put(expression, digest);
        }
        return digest;
    }

    private long ofCall(Expression call) {
        List<Expression> arguments = call.children();
        if (call.kind() == Kind.ALIAS) {
            long value = of(arguments.get(0));
            columns.put(call.id(), value);
            return value;
        } else if (DERIVED.contains(call.kind())) {
            return 0;
        }
        long digest = Digests.of(Expr.unmaskedName(call) + (call.kind() == Kind.CAST ? call.type() : ""));
        if (call.kind() == Kind.AND || call.kind() == Kind.OR) {
            return combine(digest, ofAll(call.outermost(part -> part.kind() != call.kind())));
        } else if (call.kind() == Kind.AGGREGATE) {
            // The variant of a window function stands for its frame.
            digest += Expr.variant(call);
        }
        for (Expression argument : arguments) {
            boolean isSeed = !call.isDeterministic() && arguments.size() == 1 && argument.kind() == Kind.LITERAL;
            digest = combine(digest, isSeed ? 0 : of(argument));
        }
        return digest;
    }
}
