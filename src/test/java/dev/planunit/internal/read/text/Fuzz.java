package dev.planunit.internal.read.text;

import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.outline.Outline;
import dev.planunit.internal.production.runs.QueryFigures;
import dev.planunit.internal.production.tables.LoggedDeclaration;
import dev.planunit.internal.production.tables.SeenTable;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.LoggedQuery;
import dev.planunit.internal.read.log.NightlyLogs;
import dev.planunit.plan.Plan;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Feeds a parser with cut, shuffled and altered copies of texts. Anything but a result or a clear error is a fault. */
final class Fuzz {
    private static final long SEED = 8;
    private static final Pattern NAMES_A_LINE = Pattern.compile("line \\d+|no whole Spark event");
    private static final List<String> INSERTS = List.of(
            "(",
            ")",
            "[",
            "]",
            ",",
            ", ",
            "#",
            "#1",
            " ",
            "   ",
            "\n",
            "'",
            "`",
            ".",
            "...",
            ":- ",
            "+- ",
            "| ",
            "<",
            ">",
            " AS ",
            " IN ",
            " AND ",
            "NOT ",
            "CASE WHEN ",
            " END",
            "... 3 more fields",
            "99999999999999999999",
            "-1",
            "0",
            "\t",
            "\u0000");

    private Fuzz() {}

    record Outcome(int results, int errors) {}

    /** For a JVM with little memory. */
    public static void main(String[] arguments) {
        int rounds = Integer.parseInt(arguments[0]);
        System.out.println("plans " + plans(Texts.ALL, rounds) + ", snapshots " + snapshots(rounds) + ", logs "
                + logs(rounds / 20));
    }

    /** A plan that comes out must also stand being used. */
    static Outcome plans(List<String> texts, int rounds) {
        return run(texts, rounds, ExplainParser::parse, (Plan plan) -> {
            PlanDiff.betweenOutlines(
                    plan.outline(), plan.context().initial().orElse(plan).outline());
            PlanRules.all().evaluate(plan).forEach(Violation::details);
        });
    }

    static Outcome snapshots(int rounds) {
        List<String> texts = Texts.ALL.stream()
                .map(text -> ExplainParser.parse(text).outline())
                .toList();
        return run(texts, rounds, Outline::parse, (Outline outline) -> {
            if (!Outline.parse(outline.toString()).toString().equals(outline.toString())) {
                throw new IllegalStateException("The outline changes when it is printed and read again");
            }
            PlanDiff.betweenOutlines(texts.get(0), outline.toString());
        });
    }

    /** Most of a log is of no use to PlanUnit, so only the events that it reads are there to be damaged. */
    static Outcome logs(int rounds) {
        EventLog good = EventLog.read(NightlyLogs.GOOD, false);
        String events = NightlyLogs.text(NightlyLogs.GOOD)
                .lines()
                .filter(line -> !line.contains("TaskEnd") && !line.contains("StageSubmitted"))
                .collect(Collectors.joining("\n"));
        return run(List.of(events), rounds, NightlyLogs::read, (EventLog log) -> {
            QueryFigures.ranked(log);
            LoggedDeclaration.of(SeenTable.in(Stream.of(log)), List.of());
            for (LoggedQuery query : log.queries()) {
                PlanDiff.between(good.get(0), query.latest());
                PlanRules.all().evaluate(query.latest()).forEach(Violation::details);
            }
        });
    }

    private static <T> Outcome run(List<String> texts, int rounds, Function<String, T> parser, Consumer<T> use) {
        Random random = new Random(SEED);
        int errors = 0;
        for (int round = 0; round < rounds; round++) {
            String text = texts.get(round % texts.size());
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                text = damage(text, random);
            }
            T result = null;
            try {
                result = parser.apply(text);
                use.accept(result);
            } catch (RuntimeException | StackOverflowError e) {
                if (result != null
                        || e.getClass() != IllegalArgumentException.class
                        || !NAMES_A_LINE.matcher(e.getMessage()).find()) {
                    throw new AssertionError("Round " + round + " failed on:\n" + text, e);
                }
                errors++;
            }
        }
        return new Outcome(rounds - errors, errors);
    }

    private static String damage(String text, Random random) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        int line = random.nextInt(lines.size());
        int other = random.nextInt(lines.size());
        String old = lines.get(line);
        int from = random.nextInt(old.length() + 1);
        int to = Math.min(old.length(), from + random.nextInt(12));
        switch (random.nextInt(10)) {
            case 0 -> {
                return text.substring(0, random.nextInt(text.length() + 1));
            }
            case 1 -> lines.remove(line);
            case 2 -> Collections.swap(lines, line, other);
            case 3 -> lines.add(other, old);
            case 4 -> Collections.shuffle(lines.subList(line, Math.min(lines.size(), line + 5)), random);
            case 5 -> lines.set(line, old.substring(0, from));
            case 6 -> lines.set(line, old.substring(0, from) + old.substring(to));
            case 7 ->
                lines.set(
                        line,
                        old.substring(0, from)
                                + lines.get(other)
                                        .substring(
                                                random.nextInt(lines.get(other).length() + 1)));
            default ->
                lines.set(
                        line,
                        old.substring(0, from) + INSERTS.get(random.nextInt(INSERTS.size())) + old.substring(from));
        }
        return String.join("\n", lines);
    }
}
