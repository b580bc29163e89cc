package dev.planunit.cases;

import dev.planunit.Plans;
import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.plan.Plan;
import dev.planunit.testing.Cases;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An edit of a query, and what PlanUnit must say about it. {@code cases/README.md} describes the files.
 *
 * @param isFix whether the query before is the fix of the one after, so that nothing may object to it
 * @param changes kinds that must be among the regressions
 * @param rules those that must fire after the edit and not before
 * @param missed rules that should do so, and do not yet
 * @param sql the two queries, unless they are written in Java
 */
public record Case(
        String title,
        Expected expected,
        boolean isFix,
        Supplier<Plan> before,
        Supplier<Plan> after,
        List<ChangeKind> changes,
        List<String> rules,
        List<String> missed,
        List<Cases.Query> sql) {
    private static final Pattern TITLE = Pattern.compile("(\\w+)( large)?(?: (\\d\\.\\d)\\+)?: .*");
    private static final Map<String, List<Plan>> DATASET_PLANS = new ConcurrentHashMap<>();

    enum Expected {
        WORSE,
        HARMLESS,
        SAME
    }

    /** Those that apply to this Spark line. */
    public static List<Case> all() {
        String edits = TextFiles.read(Case.class.getResourceAsStream("/cases/edits.txt"), "edits.txt");
        return Stream.concat(
                        Cases.pairs().stream().map(Case::of),
                        Arrays.stream(edits.split("\n\n", -1)).skip(1).flatMap(Case::parse))
                .toList();
    }

    private static Case of(Cases.Pair pair) {
        return new Case(
                pair.id(),
                Expected.WORSE,
                true,
                pair.good()::plan,
                pair.bad()::plan,
                kinds(list(pair.changes())),
                list(pair.rules()),
                List.of(),
                pair.bad().sql() == null ? List.of() : List.of(pair.good(), pair.bad()));
    }

    private static Stream<Case> parse(String entry) {
        List<String> lines = entry.lines().toList();
        String title = lines.get(0);
        Matcher parts = TITLE.matcher(title);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Not the title of an edit: " + title);
        } else if (parts.group(3) != null && SparkVersion.line().compareTo(parts.group(3)) < 0) {
            return Stream.empty();
        }
        Map<String, String> conf =
                parts.group(2) == null ? Map.of() : Map.of("spark.sql.autoBroadcastJoinThreshold", "-1");
        List<String> java = field(lines, "java");
        List<Cases.Query> sql = java.isEmpty()
                ? Stream.of(1, 2)
                        .map(line -> new Cases.Query(title + "/" + line, conf, lines.get(line)))
                        .toList()
                : List.of();
        Function<Integer, Plan> side = index -> java.isEmpty()
                ? sql.get(index).plan()
                : DATASET_PLANS.computeIfAbsent(java.get(0), Case::datasetPlans).get(index);
        return Stream.of(new Case(
                title,
                Expected.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
                !java.isEmpty(),
                () -> side.apply(0),
                () -> side.apply(1),
                kinds(field(lines, "changes")),
                field(lines, "rules"),
                field(lines, "missed"),
                sql));
    }

    private static List<Plan> datasetPlans(String name) {
        DatasetEdits.Edit edit = new DatasetEdits().named(name);
        return List.of(Plans.of(edit.before()), Plans.of(edit.after()));
    }

    private static List<String> field(List<String> lines, String name) {
        return lines.stream()
                .filter(line -> line.startsWith(name + ": "))
                .flatMap(line -> list(line.substring(name.length() + 2)).stream())
                .toList();
    }

    private static List<String> list(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(", "));
    }

    private static List<ChangeKind> kinds(List<String> names) {
        return names.stream().map(ChangeKind::valueOf).toList();
    }

    @Override
    public String toString() {
        return title;
    }
}
