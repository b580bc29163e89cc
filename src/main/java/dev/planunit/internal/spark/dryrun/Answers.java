package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.job.JobAnswer;
import dev.planunit.internal.job.JobLookup;
import dev.planunit.internal.job.Questions;
import dev.planunit.internal.jvm.Undo;
import dev.planunit.internal.model.QueryFacts;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.spark.dryrun.DryRunSettings.GivenAnswer;
import dev.planunit.internal.spark.hooks.Call;
import dev.planunit.internal.spark.hooks.JobCall;
import dev.planunit.internal.spark.read.PlanReader;
import dev.planunit.internal.spark.read.Run;
import dev.planunit.internal.spark.read.query.Query;
import dev.planunit.internal.spark.sample.CatalystValues;
import dev.planunit.internal.spark.sample.QuerySample;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Cache;
import dev.planunit.plan.Input;
import dev.planunit.plan.Plan;
import dev.planunit.plan.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import scala.Option;

/** Answers a job's queries, as the test says or else as the declarations suggest, and keeps a list of the answers. */
final class Answers {
    private static final int COLUMNS_NAMED = 3;
    private static final int ROWS_SHOWN = 3;
    private static final int MOST_REPEATS = 50;
    private static final int MOST_ANSWERS = 3000;

    private static final List<String> ANSWERS_FROM_METADATA = List.of(
            "spark.databricks.delta.optimizeMetadataQuery.enabled", "spark.sql.iceberg.aggregate-push-down.enabled");

    private final List<GivenAnswer> given;
    private final Set<GivenAnswer> used = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<JobAnswer> all = new ArrayList<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    Answers(List<GivenAnswer> given) {
        this.given = given;
    }

    synchronized List<JobAnswer> all() {
        return List.copyOf(all);
    }

    synchronized List<Object[]> to(SparkSession spark, QueryExecution query, Plan plan, int position) {
        List<Attribute> columns = TreeView.OUTPUT.of(query.analyzed());
        CatalystValues values = new CatalystValues(spark);
        String question = question(columns, plan);
        requireProgress(question, query);
        Optional<GivenAnswer> own = take(question);
        Optional<QuerySample> sample = own.isPresent() ? Optional.empty() : Optional.of(sample(spark, query, plan));
        List<Object[]> rows =
                sample.map(QuerySample::rows).orElseGet(() -> convert(own.orElseThrow(), columns, values));
        all.add(new JobAnswer(
                plan,
                position,
                question,
                Secrets.redact(text(rows, columns, values)),
                JobCall.place(),
                own.isPresent() ? JobAnswer.Kind.GIVEN : madeUpKind(),
                sample.filter(QuerySample::foundNothing).isPresent()));
        return rows;
    }

    private static JobAnswer.Kind madeUpKind() {
        return Call.SHOW.isRunning() ? JobAnswer.Kind.PRINTED : JobAnswer.Kind.MADE_UP;
    }

    /** Whether the test answers this question with {@code true}. */
    synchronized boolean saysYes(String question) {
        return take(question)
                .filter(answer -> Boolean.TRUE.equals(answer.value()))
                .isPresent();
    }

    /**
     * Returns the questions that need no further answer. A misspelt one would leave the job with another answer than
     * the test means, so that is an error.
     */
    synchronized List<String> settle(List<JobLookup> lookups, List<String> confirmed) {
        List<String> asked = Stream.concat(
                        all.stream().map(JobAnswer::question), lookups.stream().map(JobLookup::question))
                .distinct()
                .toList();
        Set<String> keys = asked.stream().map(Questions::key).collect(Collectors.toSet());
        List<String> settled = new ArrayList<>(confirmed);
        for (GivenAnswer answer : given) {
            boolean isOfLookup = Questions.key(answer.question()).startsWith(Questions.key(JobLookup.question("")));
            if (isOfLookup && Boolean.FALSE.equals(answer.value())) {
                settled.add(answer.question());
            } else if (isOfLookup && !used.contains(answer) && keys.contains(Questions.key(answer.question()))) {
                throw new IllegalArgumentException("The answer to \"" + answer.question() + "\" can only be false,"
                        + " since only a single file can be made up. Declare the table that production has there.");
            } else if (!used.contains(answer)) {
                throw neverAsked("has an answer to \"" + answer.question() + "\" that", asked);
            }
        }
        for (String question : settled) {
            if (!keys.contains(Questions.key(question))) {
                throw neverAsked("confirms \"" + question + "\", which", asked);
            }
        }
        return settled;
    }

    private static IllegalArgumentException neverAsked(String what, List<String> asked) {
        List<String> quoted =
                asked.stream().map(question -> '"' + question + '"').toList();
        return new IllegalArgumentException(Secrets.redact("The test " + what + " the job never asked for. It asked "
                + (asked.isEmpty() ? "nothing" : "for " + Words.list(quoted)) + "."));
    }

    /** A job may throw because of an answer, as a check of its data does. */
    synchronized void noteOn(Throwable failure) {
        if (!all.isEmpty()) {
            Exception note = new Exception("The dry run's last answer to the job was " + all.get(all.size() - 1)
                    + ". DryRunOptions.withAnswer gives it another.");
            note.setStackTrace(new StackTraceElement[0]);
            failure.addSuppressed(note);
        }
    }

    private static QuerySample sample(SparkSession spark, QueryExecution query, Plan plan) {
        if (plan.nodes(Input.class).stream().noneMatch(input -> input.kind() == Input.Kind.METADATA)) {
            boolean cached = !plan.nodes(Cache.class).isEmpty();
            return new QuerySample(
                    spark, plan, cached ? QuerySample.optimize(spark, query.analyzed()) : optimizedForToday(query));
        }
        // A table format takes min and max from its made-up files, which allow any value of a column without bounds.
        Undo undo = new Undo();
        try {
            for (String key : ANSWERS_FROM_METADATA) {
                Option<String> before = spark.conf().getOption(key);
                undo.add(
                        before.isDefined()
                                ? () -> spark.conf().set(key, before.get())
                                : () -> spark.conf().unset(key));
                spark.conf().set(key, "false");
            }
            QueryExecution scanning = spark.sessionState().executePlan(query.analyzed(), CommandExecutionMode.SKIP());
            return new QuerySample(spark, PlanReader.read(scanning, Run.NEVER), optimizedForToday(scanning));
        } finally {
            undo.run();
        }
    }

    static LogicalPlan optimizedForToday(QueryExecution query) {
        return Query.of(query).atToday().execution().optimizedPlan();
    }

    private static String question(List<Attribute> columns, Plan plan) {
        String what = columns.isEmpty()
                ? "isEmpty"
                : columns.size() > COLUMNS_NAMED
                        ? "rows"
                        : columns.stream()
                                .map(Attribute::name)
                                .map(Questions::withoutConstants)
                                .collect(Collectors.joining(", "));
        String tables = QueryFacts.of(plan).tables().orElse(List.of()).stream()
                .map(TableName::label)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        return Secrets.redact(tables.isEmpty() ? what : what + " of " + tables);
    }

    /** A loop that runs until no rows are left would never end. */
    private void requireProgress(String question, QueryExecution query) {
        int times = repeats.merge(question + query.analyzed().semanticHash(), 1, Integer::sum);
        if (times > MOST_REPEATS + given.size() || all.size() > MOST_ANSWERS) {
            throw new IllegalArgumentException("The job keeps asking for \"" + question
                    + "\", and may be waiting for another answer. Give it one with DryRunOptions.withAnswer.");
        }
    }

    /** Several answers to one question are given in turn, and the last from then on. */
    private Optional<GivenAnswer> take(String question) {
        List<GivenAnswer> matching = given.stream()
                .filter(answer -> Questions.key(answer.question()).equals(Questions.key(question)))
                .toList();
        return matching.stream()
                .filter(used::add)
                .findFirst()
                .or(() -> matching.stream().reduce((first, last) -> last));
    }

    private static List<Object[]> convert(GivenAnswer answer, List<Attribute> columns, CatalystValues values) {
        if (columns.isEmpty() && answer.value() instanceof Boolean isEmpty) {
            return isEmpty ? List.of() : List.<Object[]>of(new Object[0]);
        }
        List<Object[]> rows = new ArrayList<>();
        for (Object row : answer.value() instanceof List<?> list ? list : Collections.singletonList(answer.value())) {
            Object[] cells = row instanceof Row several
                    ? IntStream.range(0, several.size()).mapToObj(several::get).toArray()
                    : row instanceof List<?> several ? several.toArray() : new Object[] {row};
            if (cells.length != columns.size()) {
                throw misfit(
                        answer,
                        columns.isEmpty() ? "true or false" : Words.count(columns.size(), "value") + " in each row");
            }
            for (int i = 0; i < cells.length; i++) {
                Attribute column = columns.get(i);
                Object cell = cells[i];
                cells[i] = cell == null && column.nullable()
                        ? null
                        : values.convert(cell, column.dataType())
                                .orElseThrow(() -> misfit(
                                        answer,
                                        "a value of the type "
                                                + column.dataType().sql() + " for " + column.name() + ", not " + cell));
            }
            rows.add(cells);
        }
        return rows;
    }

    private static IllegalArgumentException misfit(GivenAnswer answer, String needed) {
        return new IllegalArgumentException("The answer to \"" + answer.question() + "\" needs " + needed + ".");
    }

    private static String text(List<Object[]> rows, List<Attribute> columns, CatalystValues values) {
        if (columns.isEmpty() || rows.isEmpty()) {
            return columns.isEmpty() ? String.valueOf(rows.isEmpty()) : "no rows";
        } else if (columns.size() > COLUMNS_NAMED) {
            return Words.count(rows.size(), "row");
        }
        String shown = rows.stream()
                .limit(ROWS_SHOWN)
                .map(row -> IntStream.range(0, row.length)
                        .mapToObj(i -> Words.abbreviate(
                                values.text(row[i], columns.get(i).dataType()), 60))
                        .collect(Collectors.joining(", ")))
                .collect(Collectors.joining("; "));
        return rows.size() > ROWS_SHOWN ? shown + "; ... (" + Words.count(rows.size(), "row") + ")" : shown;
    }
}
