package dev.planunit.internal.spark.read.query;

import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.spark.compat.TreeView;
import dev.planunit.internal.text.Secrets;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Fact;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** A QueryExecution with the session that it belongs to. */
public final class Query {
    private final QueryExecution execution;
    private final SparkSession session;
    private final SQLConf conf;

    /** The day for which it and the queries within it are planned; null for the real date. */
    private final @Nullable LocalDate day;

    private final Map<String, String> settings = new ConcurrentHashMap<>();
    private final Fact<List<LogicalPlan>> analyzedOperators =
            Fact.lazy(() -> Fact.of(LogicalPlans.all(execution().analyzed())));
    private final Fact<QueryTables> tables = Fact.lazy(() -> Fact.of(new QueryTables(this)));

    private final Fact<Boolean> readsClock = Fact.lazy(() -> Fact.of(readsClock(execution())));

    private Query(QueryExecution execution, @Nullable SQLConf settings, @Nullable LocalDate day) {
        this.day = day;
        this.execution = execution;
        this.session = QueryView.SESSION.of(execution);
        this.conf = settings != null ? settings : session().sessionState().conf();
    }

    public static Query of(QueryExecution execution) {
        Query query = new Query(execution, null, null);
        if (execution.analyzed().isStreaming() && !query.isMicroBatch() && !query.isCommand()) {
            throw new IllegalArgumentException(
                    "A streaming Dataset has no physical plan until it starts. Start the query,"
                            + " let it process a batch and pass the StreamingQuery to Plans.of, or apply the same"
                            + " transformation to a batch Dataset.");
        }
        // Asking for the plan of a command that is still pending would run it.
        return query.isCommand() && !query.skipsCommands() && !query.ranCommands()
                ? query.plan(execution.analyzed())
                : query;
    }

    /** The same under a copy of the present settings, which a job may change before a fact is asked for. */
    public Query withPresentSettings() {
        return new Query(execution, conf.clone(), day);
    }

    public QueryExecution execution() {
        return execution;
    }

    public SparkSession session() {
        return session;
    }

    public SQLConf conf() {
        return conf;
    }

    public ZoneId zone() {
        return DateTimeUtils.getZoneId(conf.sessionLocalTimeZone());
    }

    /** The value in lower case, as Spark takes {@code FALSE} for {@code false}. */
    public String setting(String key) {
        return settings.computeIfAbsent(
                key, name -> conf.getConfString(name).strip().toLowerCase(Locale.ROOT));
    }

    /** Each operator of the analyzed plan once, subqueries included. */
    public List<LogicalPlan> analyzedOperators() {
        return analyzedOperators.value();
    }

    public QueryTables tables() {
        return tables.value();
    }

    /** Another query in the same session and for the same day, whose commands are planned but never run. */
    public Query plan(LogicalPlan logical) {
        return on(day, withoutRunning(logical));
    }

    /** The same query with {@code planunit.today} for the date. A micro-batch has a time of its own. */
    public Query atToday() {
        return isMicroBatch() ? this : on(CurrentTest.today().fixed().orElse(null), execution);
    }

    /** The analyzed plan for {@code planunit.today}, in which no cache has taken the place of its query. */
    public LogicalPlan analyzedAtToday() {
        return CurrentTest.today()
                .fixed()
                .map(today -> new PinnedTime(this, today, false).pin(execution.analyzed()))
                .orElse(execution.analyzed());
    }

    /** @param planned this query, or one within it */
    private Query on(@Nullable LocalDate other, QueryExecution planned) {
        LogicalPlan analyzed = planned.analyzed();
        // Looking for caches is slow, and only a query that reads the clock needs it.
        if (other == null || !(planned == execution ? readsClock.value() : readsClock(planned))) {
            return new Query(planned, conf, other);
        }
        return new Query(withoutRunning(active(() -> new PinnedTime(this, other, true).pin(analyzed))), conf, other);
    }

    private boolean readsClock(QueryExecution planned) {
        return new PinnedTime(this, LocalDate.EPOCH, false).pin(planned.analyzed()) != planned.analyzed();
    }

    /** All its analyzed expressions, in a form that is the same on any day. There are none unless it reads the clock. */
    public List<Expression> expressionsWithoutDate() {
        // A command may hold a query that is none of its children.
        if (!isCommand() && !readsClock.value()) {
            return List.of();
        }
        PinnedTime anyDay = new PinnedTime(this, LocalDate.EPOCH, false);
        List<Expression> written = analyzedOperators().stream()
                .flatMap(operator -> TreeView.EXPRESSIONS.of(operator).stream())
                .toList();
        List<Expression> pinned = written.stream().map(anyDay::pin).toList();
        return pinned.equals(written) ? List.of() : pinned;
    }

    QueryExecution withoutRunning(LogicalPlan logical) {
        return session.sessionState().executePlan(logical, CommandExecutionMode.SKIP());
    }

    public boolean isCommand() {
        LogicalPlan analyzed = execution.analyzed();
        // FROM ... INSERT ... INSERT is a union of commands.
        return analyzed instanceof Command
                || LogicalPlans.children(analyzed).stream().anyMatch(Command.class::isInstance);
    }

    boolean isMicroBatch() {
        return Reflect.is(execution, "IncrementalExecution");
    }

    public boolean isFinishedCommand() {
        return execution.analyzed() instanceof Command && !skipsCommands();
    }

    /** Spark reads its settings from the thread's active session, wherever a plan came from. */
    public <T> T active(Supplier<T> work) {
        return session.withActive(() -> SQLConf.withExistingConf(conf, work::get));
    }

    /** A fact for which Spark or a connector is asked only when needed. If that fails, the fact is unknown. */
    public <T> Fact<T> lazily(Supplier<Fact<T>> work) {
        return Fact.lazy(() -> active(() -> attempt(work)));
    }

    /** Works a fact out at once, before a test can change the settings. If Spark fails, the fact is unknown. */
    public static <T> Fact<T> attempt(Supplier<Fact<T>> work) {
        try {
            return work.get();
        } catch (Exception | StackOverflowError e) {
            return Fact.unknown("Spark could not tell: " + Secrets.redact(Words.abbreviate(e.toString(), 300)));
        }
    }

    private boolean skipsCommands() {
        return !execution.mode().equals(CommandExecutionMode.ALL());
    }

    private boolean ranCommands() {
        return SparkVersion.isAtLeast("4.0")
                ? QueryView.LAZY_COMMAND_RESULT
                        .of(execution)
                        .flatMap(QueryView.LAZY_OUTCOME::of)
                        .isPresent()
                : QueryView.COMMAND_RESULT.of(execution).isPresent();
    }
}
