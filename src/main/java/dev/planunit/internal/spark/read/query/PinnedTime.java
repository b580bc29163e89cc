package dev.planunit.internal.spark.read.query;

import dev.planunit.internal.spark.compat.QueryView;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.compat.TreeView;
import java.lang.management.ManagementFactory;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestampLike;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.columnar.CachedRDDBuilder;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.execution.columnar.InMemoryRelation$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Puts noon of one day in the place of each expression that reads the clock, as Spark's optimizer puts the real time. */
public final class PinnedTime {
    private static final TreeNodeTag<SparkPlan> ORIGINAL = new TreeNodeTag<>("planunit.cache");
    private static final String SPECIAL = "now|today|yesterday|tomorrow";
    private static final Pattern SPECIAL_TEXT = Pattern.compile("(?i)\\s*(" + SPECIAL + ")\\b.*");

    /** Spark's parser makes a constant of {@code DATE 'today'}, and Delta's MERGE of {@code current_date()}. */
    private static final Pattern CLOCK_IN_SQL = Pattern.compile("(?is)(?:date|timestamp\\w*)\\s*['\"]\\s*(" + SPECIAL
            + ")\\b.*|(?:current_date|curdate|current_timestamp|localtimestamp|now)(?:\\s*\\(\\s*\\))?");

    private final Query query;
    private final LocalDate day;
    private final boolean looksForCaches;
    private final Map<LogicalPlan, LogicalPlan> pinned = new IdentityHashMap<>();
    private final Map<CachedRDDBuilder, InMemoryRelation> caches = new IdentityHashMap<>();

    PinnedTime(Query query, LocalDate day, boolean keepsCaches) {
        looksForCaches =
                keepsCaches && !query.session().sharedState().cacheManager().isEmpty();
        this.query = query;
        this.day = day;
    }

    /** The plan of the session's own cache, for one that may have been planned again for another day. */
    public static SparkPlan originalOf(SparkPlan cached) {
        return cached.getTagValue(ORIGINAL).getOrElse(() -> cached);
    }

    /** Takes an analyzed plan, and returns that very plan if it does not read the clock. */
    LogicalPlan pin(LogicalPlan plan) {
        LogicalPlan result = pin(plan, null);
        // Some of the analyzer's rules would add their operators a second time.
        result.setAnalyzed();
        return result;
    }

    /** @param filling the cache that an operator above stands for, and an alias below it would find again */
    private LogicalPlan pin(LogicalPlan plan, @Nullable CachedRDDBuilder filling) {
        CachedRDDBuilder cache = cacheOf(plan).orElse(filling);
        LogicalPlan result = pinned.get(plan);
        if (result == null) {
            result = (LogicalPlan) plan.mapChildren(child -> pin(child, cache)).mapExpressions(this::pin);
            pinned.put(plan, result);
        }
        return result != plan && cache != null && cache != filling ? cachedAgain(result, cache) : result;
    }

    Expression pin(Expression expression) {
        if (expression instanceof SubqueryExpression subquery) {
            LogicalPlan inner = pin(subquery.plan());
            return inner == subquery.plan() ? subquery : subquery.withNewPlan(inner);
        }
        return timeReadBy(expression)
                .<Expression>map(word -> constant(word, expression.dataType()))
                .orElseGet(() -> expression.mapChildren(this::pin));
    }

    /** Returns Spark's word for the time, such as {@code now} or {@code yesterday}. */
    private Optional<String> timeReadBy(Expression expression) {
        if (expression instanceof CurrentDate
                || expression instanceof CurrentTimestampLike
                || expression instanceof LocalTimestamp) {
            return Optional.of("now");
        } else if (expression instanceof Cast cast && isTime(cast.dataType()) && cast.child() instanceof Literal text) {
            return wordIn(SPECIAL_TEXT, text.toString()).or(() -> timeReadBy(text));
        } else if (expression instanceof RuntimeReplaceable call && isTime(expression.dataType())) {
            return timeReadBy(call.replacement());
        } else if (expression instanceof Literal constant && isTime(constant.dataType())) {
            return writtenSql(constant)
                    .flatMap(sql -> wordIn(CLOCK_IN_SQL, sql))
                    .or(() -> Optional.of("now").filter(now -> cameFromClock(constant)));
        }
        return Optional.empty();
    }

    /** Delta's MERGE reads the clock while it is analyzed, and often leaves no trace of that but the value. */
    private boolean cameFromClock(Literal constant) {
        if (constant.value() instanceof Long micros && constant.dataType().equals(DataTypes.TimestampType)) {
            long millis = micros / 1000;
            boolean isSinceJvmStart =
                    millis >= ManagementFactory.getRuntimeMXBean().getStartTime();
            return micros % 1_000_000 != 0 && isSinceJvmStart && millis <= System.currentTimeMillis();
        }
        return constant.value() instanceof Integer days
                && days == LocalDate.now(query.zone()).toEpochDay()
                && writtenSql(constant).isEmpty()
                && TreeView.nameOf(query.execution().analyzed()).equals("MergeIntoCommand");
    }

    private static Optional<String> wordIn(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        if (!found.matches()) {
            return Optional.empty();
        }
        return Optional.of(found.group(1) == null ? "now" : found.group(1).toLowerCase(Locale.ROOT));
    }

    private static Optional<String> writtenSql(Expression expression) {
        var origin = expression.origin();
        if (origin.sqlText().isEmpty()
                || origin.startIndex().isEmpty()
                || origin.stopIndex().isEmpty()) {
            return Optional.empty();
        }
        String sql = origin.sqlText().get();
        int end = (Integer) origin.stopIndex().get() + 1;
        return end > sql.length()
                ? Optional.empty()
                : Optional.of(sql.substring((Integer) origin.startIndex().get(), end));
    }

    private static boolean isTime(DataType type) {
        return type instanceof DateType || type instanceof TimestampType || type instanceof TimestampNTZType;
    }

    private Literal constant(String word, DataType type) {
        LocalDateTime time =
                switch (word) {
                    case "yesterday" -> day.minusDays(1).atStartOfDay();
                    case "today" -> day.atStartOfDay();
                    case "tomorrow" -> day.plusDays(1).atStartOfDay();
                    default -> day.atTime(LocalTime.NOON);
                };
        if (type.equals(DataTypes.DateType)) {
            return new Literal(DateTimeUtils.localDateToDays(time.toLocalDate()), type);
        } else if (type.equals(DataTypes.TimestampNTZType)) {
            return new Literal(DateTimeUtils.localDateTimeToMicros(time), type);
        }
        return new Literal(
                DateTimeUtils.instantToMicros(time.atZone(query.zone()).toInstant()), type);
    }

    /** Returns the cache that Spark would read in the place of this very operator. */
    private Optional<CachedRDDBuilder> cacheOf(LogicalPlan plan) {
        if (!looksForCaches) {
            return Optional.empty();
        }
        return query.withoutRunning(plan).withCachedData() instanceof InMemoryRelation cached && cached != plan
                ? Optional.of(cached.cacheBuilder())
                : Optional.empty();
    }

    /** Spark finds a cache by its plan, which has now changed, and the cache itself was planned for the real date. */
    private LogicalPlan cachedAgain(LogicalPlan plan, CachedRDDBuilder original) {
        plan.setAnalyzed();
        InMemoryRelation cache = caches.computeIfAbsent(
                original,
                key -> InMemoryRelation$.MODULE$.apply(
                        original.storageLevel(), query.withoutRunning(plan), original.tableName()));
        cache.cachedPlan().setTagValue(ORIGINAL, original.cachedPlan());
        return QueryView.CACHE_WITH_OUTPUT.of(cache, Scala.seq(TreeView.OUTPUT.of(plan)));
    }
}
