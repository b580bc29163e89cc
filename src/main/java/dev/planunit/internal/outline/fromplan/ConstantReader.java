package dev.planunit.internal.outline.fromplan;

import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.expression.Expr;
import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.SizeFacts;
import dev.planunit.internal.outline.Constants;
import dev.planunit.plan.Coalesce;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Expression.Kind;
import dev.planunit.plan.Filter;
import dev.planunit.plan.Generate;
import dev.planunit.plan.Input;
import dev.planunit.plan.Join;
import dev.planunit.plan.Limit;
import dev.planunit.plan.Node;
import dev.planunit.plan.Sample;
import dev.planunit.plan.Window;
import dev.planunit.plan.WindowGroupLimit;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Constants} of some operators. It leaves out what varies between runs and costs nothing. */
final class ConstantReader {
    private static final Pattern DATE = Pattern.compile(
            "(?<![\\d.])((?:19|20)\\d\\d)([-/]?)(0[1-9]|1[0-2])(?:\\2([0-3]\\d)(?:[ T](\\d\\d:\\d\\d:\\d\\d)(\\.\\d+)?)?)?(?![\\d.])");
    private static final Pattern DATE_PART = Pattern.compile("'?([0-3]?\\d|(?:19|20)\\d\\d)['LSY]?");
    /** What Spark derives for a join comes and goes with the sizes. */
    private static final Set<Kind> DERIVED =
            EnumSet.of(Kind.RUNTIME_FILTER, Kind.DYNAMIC_PRUNING, Kind.SUBQUERY, Kind.UNKNOWN);

    private static final Set<Kind> UNORDERED = EnumSet.of(Kind.AND, Kind.OR, Kind.IN);
    private static final int DEEPEST = 64;
    /** Of a text, the digest takes so few bits that countless others fit it too. */
    private static final int TEXT_BITS = 0xff;

    private static final int MOST_LISTED = 16;
    /** Outside conditions, a longer text is a label or an id of the run rather than a unit or a count. */
    private static final int LONGEST_ARGUMENT = 12;
    /** An older date is taken to be fixed, so that such a query's outline need not name the day. */
    private static final int RECENT_DAYS = 400;

    private final LocalDateTime now;
    private final List<Use<LocalDate>> dates = new ArrayList<>();
    private final List<Use<Integer>> numbers = new ArrayList<>();
    private final Set<Long> storedColumns;
    /** Only of large expressions, whose parts may stand in them exponentially often. */
    private final Map<Expression, Long> known = new HashMap<>();

    private long digest;

    /** Where an expression stands. */
    enum Place {
        PARTITION_FILTER,
        CONDITION,
        VALUE
    }

    /** A constant, and a digest of the test that it is in. */
    private record Use<T extends Comparable<? super T>>(long test, T value) {}

    /** @param storedColumns the ids of the columns that come from tables, whose names no alias changes */
    ConstantReader(LocalDateTime now, Set<Long> storedColumns) {
        this.storedColumns = storedColumns;
        this.now = now;
    }

    void read(Node node) {
        if (node instanceof Limit limit) {
            add(limit.rows().orElse(0));
        } else if (node instanceof WindowGroupLimit limit) {
            add(limit.limit());
        } else if (node instanceof Sample sample) {
            add(Double.hashCode(sample.fraction()));
        } else if (node instanceof Coalesce coalesce) {
            add(coalesce.partitions());
        } else if (node instanceof Exchange exchange && exchange.origin().isAuthor()) {
            add(exchange.partitions().orElse(0));
        } else if (node instanceof Input input) {
            add(input.rows().orElse(0));
        }
        SizeFacts facts = node instanceof Window || node instanceof Generate
                ? Operator.of(node).sizeFacts()
                : SizeFacts.NONE;
        facts.frames().forEach(frame -> add(31L * Double.hashCode(frame.from()) + Double.hashCode(frame.to())));
        facts.generatedRows().ifPresent(this::add);
        boolean decidesRows = node instanceof Filter || node instanceof Join || node instanceof Generate;
        read(node.expressions(), decidesRows ? Place.CONDITION : Place.VALUE);
    }

    void read(List<Expression> expressions, Place place) {
        for (Expression expression : expressions) {
            Expression value = expression.unwrapped();
            if (value.kind() != Kind.COLUMN && value.kind() != Kind.LITERAL) {
                (value.kind() == Kind.AND ? value.conjuncts() : List.of(value))
                        .forEach(part -> add(digest(part, place, 0)));
            }
        }
    }

    /** The partition folders that are read by path. The digits in their names may be a date, so only their number counts. */
    void readFolders(List<String> locations) {
        for (String location : locations) {
            int value = location.indexOf('=');
            if (value >= 0 || locations.size() > 1) {
                add(
                        value < 0
                                ? 0
                                : location.substring(value)
                                        .replaceAll("\\d", "0")
                                        .hashCode());
            }
        }
    }

    private long digest(Expression call, Place place, int depth) {
        if (call.kind() == Kind.COLUMN) {
            return call.id() < 0 || storedColumns.contains(call.id())
                    ? call.name().toLowerCase(Locale.ROOT).hashCode()
                    : 0;
        } else if (DERIVED.contains(call.kind()) || depth > DEEPEST) {
            return 0;
        }
        boolean isLarge = call.calls() > Thresholds.EXPLODED_CALLS;
        if (isLarge && known.containsKey(call)) {
            return known.get(call);
        }
        List<Expression> arguments = call.children();
        long test = call.kind() == Kind.ALIAS ? 0 : call.name().hashCode();
        for (int i = 0; i < arguments.size(); i++) {
            test += arguments.get(i).kind() == Kind.LITERAL
                    ? 0
                    : at(call, i, digest(arguments.get(i), place, depth + 1));
        }
        long all = test;
        for (int i = 0; i < arguments.size(); i++) {
            all += arguments.get(i).kind() == Kind.LITERAL
                    ? at(call, i, constant(call, arguments.get(i), at(call, i, test), place))
                    : 0;
        }
        if (isLarge) {
            known.put(call, all);
        }
        return all;
    }

    private static long at(Expression call, int position, long argument) {
        return mix(UNORDERED.contains(call.kind()) ? argument : argument * 31 + position);
    }

    private long constant(Expression call, Expression literal, long test, Place place) {
        String rest = undated(Expr.unmaskedName(literal), test, place);
        // The one constant of rand() and its like is a seed. A value that is looked up costs the same whichever it is.
        if ((!call.isDeterministic() && call.children().size() == 1)
                || (place != Place.PARTITION_FILTER && call.name().equals("="))) {
            return 0;
        }
        long hash = rest.hashCode() + (place == Place.VALUE ? 0 : literal.id());
        return rest.indexOf('\'') < 0 && call.kind() != Kind.IN ? hash : (mix(hash) >>> 32) & TEXT_BITS;
    }

    /** Takes out of a literal what may follow the calendar, and returns the rest. */
    private String undated(String literal, long test, Place place) {
        Matcher part =
                place == Place.PARTITION_FILTER && numbers.size() < MOST_LISTED ? DATE_PART.matcher(literal) : null;
        if (part != null && part.matches()) {
            numbers.add(new Use<>(test, Integer.parseInt(part.group(1))));
            return "";
        } else if (place == Place.VALUE && literal.length() > LONGEST_ARGUMENT) {
            return "";
        } else if (literal.length() < "202501".length()) {
            return literal;
        }
        return DATE.matcher(literal).replaceAll(found -> {
            YearMonth month = YearMonth.of(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(3)));
            int day = found.group(4) == null ? 1 : Integer.parseInt(found.group(4));
            if (place == Place.VALUE) {
                return "";
            } else if (!month.isValidDay(day) || dates.size() >= MOST_LISTED) {
                return "$0";
            }
            dates.add(new Use<>(test, month.atDay(day)));
            return timeOfDay(found.group(5), found.group(6));
        });
    }

    /** A time with an odd fraction of a second was read from the clock, so it counts by its distance from now. */
    private String timeOfDay(@Nullable String time, @Nullable String fraction) {
        if (time == null || fraction == null || fraction.matches("\\.(0+|9+)")) {
            return time == null ? "" : time;
        }
        int minutes = (now.getHour() - Integer.parseInt(time.substring(0, 2))) * 60
                + now.getMinute()
                - Integer.parseInt(time.substring(3, 5));
        return "" + Math.floorMod(Math.round(minutes / 30.0), 48);
    }

    /** The order in which things are added does not count. */
    private void add(long value) {
        digest += mix(value);
    }

    private static long mix(long value) {
        long mixed = (value + 1) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xBF58476D1CE4E5B9L;
    }

    /** Whether a constant is near enough to today to have been worked out from it. */
    boolean mayFollowToday() {
        LocalDate recent = now.toLocalDate().minusDays(RECENT_DAYS);
        return dates.stream().anyMatch(date -> date.value().isAfter(recent))
                || numbers.stream().map(Use::value).anyMatch(n -> n >= recent.getYear() && n <= now.getYear());
    }

    boolean isEmpty() {
        return digest == 0;
    }

    Constants constants() {
        return new Constants(inOrder(dates), inOrder(numbers), (int) (digest >>> 32) & Constants.DIGEST_MASK);
    }

    private static <T extends Comparable<? super T>> List<T> inOrder(List<Use<T>> uses) {
        return uses.stream()
                .sorted(Comparator.<Use<T>>comparingLong(Use::test).thenComparing(Use::value))
                .map(Use::value)
                .toList();
    }
}
