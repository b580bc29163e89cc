package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.compat.ConstructorView;
import dev.planunit.internal.spark.compat.OperatorView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.hooks.Patches;
import dev.planunit.internal.spark.job.Execution;
import dev.planunit.internal.spark.read.query.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.spark.Dependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Gives a query a physical plan that only returns an answer, for as long as its execution lasts. Afterwards it
 * has its own again, so a Dataset that outlives the dry run is unharmed.
 */
final class StandIns {
    private final Map<Long, QueryExecution> substituted = new HashMap<>();
    private final Map<QueryExecution, Runnable> undo = new IdentityHashMap<>();

    private final Map<Long, QueryExecution> atToday = new HashMap<>();
    private final List<LocalTableScanExec> answers = new ArrayList<>();

    synchronized void substitute(Execution execution, List<Object[]> rows) {
        substitute(execution, plan -> returning(plan, rows));
    }

    /** For a command that does nothing but keep the result of its query, as {@code SET VARIABLE} does. */
    synchronized void substituteQuery(Execution execution, List<Object[]> rows) {
        substitute(execution, command -> command.mapChildren(query -> returning(query, rows)));
    }

    /** For a query that really runs, such as one with which the job works out a date. */
    synchronized void runAtToday(Execution execution) {
        QueryExecution query = execution.query();
        Query real = Query.of(query);
        QueryExecution pinned = real.atToday().execution();
        if (pinned != real.execution() && !undo.containsKey(query)) {
            undo.put(query, Patches.physicalPlan(query, pinned.executedPlan()));
            atToday.put(execution.id(), query);
        }
    }

    private void substitute(Execution execution, UnaryOperator<SparkPlan> standIn) {
        undo.computeIfAbsent(
                execution.query(), query -> Patches.physicalPlan(query, standIn.apply(query.executedPlan())));
        substituted.put(execution.id(), execution.query());
    }

    /** False if the execution had no stand-in. Threads may run one Dataset at once, and the last one restores it. */
    synchronized boolean withdraw(Execution execution) {
        if (atToday.containsKey(execution.id())) {
            Objects.requireNonNull(undo.remove(atToday.remove(execution.id()))).run();
        }
        QueryExecution query = substituted.remove(execution.id());
        if (query != null && !substituted.containsValue(query)) {
            undo.remove(query).run();
        }
        return query != null;
    }

    synchronized boolean isSubstituted(long executionId) {
        return substituted.containsKey(executionId);
    }

    /** Whether the RDD only passes on an answer's rows, as for {@code toLocalIterator}. */
    synchronized boolean isAnswer(RDD<?> rdd) {
        RDD<?> source = rdd;
        for (List<?> parents = OperatorView.RDD_DEPENDENCIES.of(source);
                parents.size() == 1;
                parents = OperatorView.RDD_DEPENDENCIES.of(source)) {
            source = ((Dependency<?>) parents.get(0)).rdd();
        }
        int id = source.id();
        return answers.stream().anyMatch(answer -> answer.inputRDD().id() == id);
    }

    private SparkPlan returning(SparkPlan plan, List<Object[]> rows) {
        LocalTableScanExec standIn = ConstructorView.LOCAL_ROWS.create(
                Scala.seq(TreeView.OUTPUT.of(plan)),
                Scala.seq(rows.stream().map(GenericInternalRow::new).toList()));
        if (!rows.isEmpty()) {
            answers.add(standIn);
        }
        return standIn;
    }
}
