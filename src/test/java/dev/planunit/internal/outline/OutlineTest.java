package dev.planunit.internal.outline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.outline.Shape.Call;
import dev.planunit.internal.outline.Shape.Logic;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.outline.Shape.Not;
import dev.planunit.internal.outline.Shape.Relation;
import dev.planunit.internal.outline.Shape.Suffix;
import dev.planunit.internal.outline.Shape.Suffixed;
import dev.planunit.internal.outline.Shape.Symbol;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Input;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutlineTest {
    private static final String TEXT = """
            planunit outline 3
            | ignored hints: BROADCAST(a, b)
            Aggregate hash by f(a, b), segment
            Join inner broadcast on customer_id = id
            +- Scan orders parquet
               | partition filters: event_date >= ?
               +- Subquery
                  Scan limits parquet
            +- Broadcast
               Scan customers parquet
               | columns: id, segment
            """;

    @Test
    void readsTheTreeWithItsLineNumbers() {
        Outline outline = Outline.parse(TEXT);

        assertThat(outline.details().get(Detail.IGNORED_HINTS)).containsExactly("BROADCAST(a, b)");
        assertThat(outline.root().headline())
                .isEqualTo(new AggregateLine(
                        false,
                        Aggregate.Strategy.HASH,
                        List.of(new Call("f", List.of(new Name("a"), new Name("b"))), new Name("segment"))));
        assertThat(outline.nodes()).extracting(OutlineNode::line).containsExactly(3, 4, 5, 7, 8, 9, 10);
        assertThat(outline.nodes()).extracting(node -> node.children().size()).containsExactly(1, 2, 1, 1, 0, 1, 0);
        assertThat(outline.nodes().get(6).details().get(Detail.COLUMNS))
                .map(Name::value)
                .containsExactly("id", "segment");
        assertThat(outline).hasToString(TEXT);
    }

    @Test
    void readsAFileAsPeopleSaveIt() {
        String saved = "\uFEFF# approved in review\r\n\r\n"
                + TEXT.replace("+- Broadcast", "   # small\n+- Broadcast").replace("\n", " \t\r\n") + "\r\n";

        assertThat(Outline.parse(saved)).hasToString(TEXT);
        assertThat(Outline.parse(TEXT.strip())).hasToString(TEXT);
        assertThat(Outline.parse(saved).root().line()).isEqualTo(5);
        assertThat(Outline.isOutline(saved)).isTrue();
        assertThat(Outline.isOutline("== Physical Plan ==")).isFalse();
    }

    @Test
    void eachConstantThatALineCanHoldHasAWord() {
        List<Object> constants = Stream.of(Headline.class.getPermittedSubclasses())
                .filter(Class::isRecord)
                .flatMap(line -> Stream.of(line.getRecordComponents()))
                .filter(component -> component.getType().isEnum())
                .<Object>flatMap(component -> Stream.of(component.getType().getEnumConstants()))
                .filter(constant -> constant != Input.Kind.RDD_OF_QUERY)
                .collect(Collectors.toCollection(ArrayList::new));
        constants.addAll(List.of(Engine.values()));

        assertThat(constants)
                .isNotEmpty()
                .allSatisfy(constant -> assertThat(Vocabulary.meaning(constant.getClass(), Vocabulary.word(constant)))
                        .get()
                        .isSameAs(constant));
    }

    @Test
    void aRoundedFigureReadsBackExactly() {
        Random random = new Random(3);
        for (int i = 0; i < 3000; i++) {
            Quantity quantity = List.of(Quantity.values()).get(i % Quantity.values().length);
            double value = Math.pow(10, 22 * random.nextDouble());
            OutlineNode scan = new OutlineNode(new ScanLine(new Name("t"), "parquet"));
            scan.setFigure(Quantity.WORK, 1);
            scan.setFigure(quantity, i % 2 == 0 ? value : Math.pow(1024, i % 7) - random.nextDouble());
            Basis basis = new Basis(
                    1, "now", Map.of(randomName(random), "0a.1b"), "2c", Optional.of(LocalDate.ofEpochDay(i)));

            Outline read = Outline.parse(
                    Outline.numbered(new Details(), scan, Optional.of(basis)).toString());

            assertThat(read.root().figures()).isEqualTo(scan.figures());
            assertThat(read.basis()).contains(basis);
        }
    }

    @Test
    void readsTheMeasuresOfFormatTwoAndKeepsThemOutOfTheShape() {
        String text = """
                planunit outline 2
                | planned on: 2025-03-09
                Scan orders parquet
                | partition filters: day >= ?
                | cost: work 5.12 GB, rows 120M, read 3.9 GB
                | data: days 7, partitions 21, selected 13.1 GB, table 2 TB
                | selected by: 2025-03-03 (5f1c2a)
                | query: (09be44)
                """;

        Outline outline = Outline.parse(text);

        assertThat(outline.withoutLastLine()).contains("cost: work 5.1 GB", "| selects: 13 GB of 2 TB");
        assertThat(outline.total(Quantity.ROWS)).isEqualTo(120e6);
        assertThat(outline.shape())
                .isEqualTo("planunit outline 3\nScan orders parquet\n| partition filters: day >= ?\n");
    }

    @Test
    void keepsWordsAndDetailsThatItDoesNotKnow() {
        String text = "planunit outline 3\nScan orders parquet sampled\n| index: a, b\n";

        assertThat(Outline.parse(text)).hasToString(text);
    }

    @Test
    void namesTheFileLineAndCauseOfDamage() {
        assertRefused("", "line 1: it is empty");
        assertRefused("planunit outline 1\n", "line 1: it ends before the first operator");
        assertRefused("Scan orders\n", "line 1: an outline starts with \"planunit outline 3\"");
        assertRefused(
                TEXT.replace("outline 3", "outline 4"),
                "line 1: it has format version 4, but this PlanUnit reads only up to version 3; upgrade PlanUnit");
        assertRefused(
                TEXT.replace("+- Broadcast", "<<<<<<< HEAD\n+- Broadcast"),
                "line 9: it holds a merge-conflict marker; resolve the conflict first");
        assertRefused(TEXT.replace("Aggregate", "Agregate"), "line 3: \"Agregate\" is not an operator");
        assertRefused(
                TEXT.substring(0, TEXT.indexOf("+- Broadcast")),
                "line 4: this Join has 1 input but needs 2; lines are missing");
        assertRefused(TEXT + "   Scan more parquet\n", "line 10: this Scan has 1 input but takes 0");
        assertRefused(TEXT + "Scan more parquet\n", "line 12: its indentation does not fit the operator above it");
        assertRefused(
                TEXT.replace("   Scan cu", "  Scan cu"), "line 10: its indentation is not a multiple of 3 spaces");
        assertRefused(TEXT.replace("   Scan cu", "\tScan cu"), "line 10: it is indented with a tab; use spaces");
        assertRefused(TEXT.replace("f(a, b)", "f(a, b"), "line 3: its brackets do not match");
        assertRefused(TEXT.replace("id, segment", "id, `segment"), "line 11: a name lacks its closing backtick");
        assertRefused(TEXT.replace("id, segment", "id,"), "line 11: an item of its list is missing");
        assertRefused(TEXT + "   | columns: id\n", "line 12: this detail stands twice");
        assertRefused(TEXT.replace("columns:", "columns"), "line 11: a detail has the form \"| label: item, item\"");
    }

    @Test
    void refusesMoreOperatorsThanTheLimit() {
        assertRefused(
                "planunit outline 1\n" + "Sample\n".repeat(Outline.MAX_OPERATORS) + "Scan t parquet\n",
                "line 200002: it has more than the limit of 200,000 operators");
    }

    @Test
    void damageNeverGivesAnythingButAnOutlineOrAClearError() {
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            int from = random.nextInt(TEXT.length());
            int to = Math.min(TEXT.length(), from + random.nextInt(30));
            String damaged = TEXT.substring(0, from) + randomName(random) + TEXT.substring(to);
            try {
                Outline outline = Outline.parse(damaged);
                assertThat(Outline.parse(outline.toString())).as(damaged).hasToString(outline.toString());
            } catch (IllegalArgumentException e) {
                assertThat(e).as(damaged).hasMessageStartingWith("Cannot read the outline, line ");
            }
        }
    }

    @Test
    void anyNameSurvivesAndNoTwoLookAlike() {
        Random random = new Random(2);
        for (int i = 0; i < 3000; i++) {
            String raw = randomName(random);
            Name name = new Name(raw);
            OutlineNode scan = new OutlineNode(new ScanLine(name, "parquet"));
            Shape computed = new Shape.Test(new Call(raw, List.of(name)), Relation.EQUAL, Symbol.CONSTANT);
            scan.details().add(Detail.PUSHED_FILTERS, List.of(new Logic(true, List.of(computed, new Not(name))), name));
            OutlineNode sort =
                    new OutlineNode(new SortLine(true, List.of(name, new Suffixed(name, Suffix.DESCENDING))));
            sort.children().add(scan);

            List<OutlineNode> read = Outline.parse(Outline.numbered(new Details(), sort, Optional.empty())
                            .toString())
                    .nodes();

            assertThat(read).extracting(OutlineNode::headline).containsExactly(sort.headline(), scan.headline());
            assertThat(read.get(1).details()).isEqualTo(scan.details());
            String other = randomName(random);
            assertThat(NameCodec.quote(other).equals(name.toString())).isEqualTo(other.equals(raw));
        }
    }

    @Test
    void quotesOnlyWhatCouldBeTakenForSyntax() {
        assertThat(List.of("größe", "device.os", "<script>", "a, b", "two\nlines", "a`b", "none"))
                .map(NameCodec::quote)
                .containsExactly(
                        "größe", "device.os", "`<script>`", "`a, b`", "`two\\u000alines`", "`a\\`b`", "`none`");
    }

    @Test
    void textGrowsLinearlyWithNesting() {
        OutlineNode tree = new OutlineNode(new ScanLine(new Name("t"), ""));
        for (int i = 0; i < 20_000; i++) {
            OutlineNode join =
                    new OutlineNode(new JoinLine(JoinType.INNER, JoinStrategy.BROADCAST_HASH, false, false, List.of()));
            join.details().add(Detail.CONDITION, List.of(new Name("a")));
            join.children().add(tree);
            join.children().add(new OutlineNode(new ScanLine(new Name("t"), "")));
            tree = join;
        }
        String text = Outline.numbered(new Details(), tree, Optional.empty()).toString();

        assertThat(text).hasSizeLessThan(20_000 * 100).contains("\n[33] +- Join inner broadcast\n[33]    | condition");
        assertThat(Outline.parse(text).toString().equals(text)).isTrue();
    }

    private static String randomName(Random random) {
        String[] parts = {
            "a",
            "é",
            "名",
            " ",
            "  ",
            ",",
            "\n",
            "\r",
            "\t",
            "`",
            "\\",
            "(",
            ")",
            "#",
            "| ",
            "+- ",
            ":",
            " = ",
            "?",
            "on",
            "by",
            "none",
            "OR",
            "<script>",
            "\u2028",
            "\ud83d",
            "\uFEFF",
            "[3] ",
            "=======",
            "1",
            ".",
            "\\u000a"
        };
        StringBuilder name = new StringBuilder();
        for (int i = random.nextInt(4); i > 0; i--) {
            name.append(parts[random.nextInt(parts.length)]);
        }
        return name.toString();
    }

    private static void assertRefused(String text, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Outline.parse(text, "weekly.plan"))
                .withMessage("Cannot read weekly.plan, " + reason);
    }
}
