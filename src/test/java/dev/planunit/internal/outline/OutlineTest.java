package dev.planunit.internal.outline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OutlineTest {
    private static final String TEXT = """
            planunit outline 1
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

        assertThat(outline.details()).containsExactly(Map.entry("ignored hints", List.of("BROADCAST(a, b)")));
        assertThat(outline.root().headline())
                .isEqualTo(new Headline(NodeKind.AGGREGATE, List.of("hash"), "by", List.of("f(a, b)", "segment")));
        assertThat(outline.nodes()).extracting(OutlineNode::line).containsExactly(3, 4, 5, 7, 8, 9, 10);
        assertThat(outline.nodes()).extracting(node -> node.children().size()).containsExactly(1, 2, 1, 1, 0, 1, 0);
        assertThat(outline.nodes().get(6).detail("columns")).containsExactly("id", "segment");
        assertThat(outline).hasToString(TEXT);
    }

    @Test
    void readsAFileAsPeopleSaveIt() {
        String saved = "\uFEFF# approved in review\r\n\r\n"
                + TEXT.replace("+- Broadcast", "   # small\n+- Broadcast").replace("\n", " \t\r\n") + "\r\n";

        assertThat(Outline.parse(saved)).isEqualTo(Outline.parse(TEXT));
        assertThat(Outline.parse(TEXT.strip())).isEqualTo(Outline.parse(TEXT));
        assertThat(Outline.parse(saved).root().line()).isEqualTo(5);
        assertThat(Outline.isOutline(saved)).isTrue();
        assertThat(Outline.isOutline("== Physical Plan ==")).isFalse();
    }

    @Test
    void keepsWordsAndDetailsThatItDoesNotKnow() {
        String text = "planunit outline 1\nScan orders parquet sampled\n| index: a, b\n";

        assertThat(Outline.parse(text)).hasToString(text);
    }

    @Test
    void namesTheFileLineAndCauseOfDamage() {
        assertRefused("", "line 1: it is empty");
        assertRefused("planunit outline 1\n", "line 1: it ends before the first operator");
        assertRefused("Scan orders\n", "line 1: an outline starts with \"planunit outline 1\"");
        assertRefused(
                TEXT.replace("outline 1", "outline 2"),
                "line 1: it has format version 2, but this PlanUnit reads only up to version 1; upgrade PlanUnit");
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
                assertThat(Outline.parse(outline.toString())).as(damaged).isEqualTo(outline);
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
            String name = Names.quote(raw);
            OutlineNode scan = new OutlineNode(Headline.of(NodeKind.SCAN, name, "parquet"));
            scan.addDetail("pushed filters", List.of("f(" + name + ") = ?", name));
            OutlineNode sort = new OutlineNode(Headline.of(NodeKind.SORT).with("by", List.of(name, name + " DESC")));
            sort.addChild(scan);

            List<OutlineNode> read =
                    Outline.parse(new Outline(Map.of(), sort).toString()).nodes();

            assertThat(read).extracting(OutlineNode::headline).containsExactly(sort.headline(), scan.headline());
            assertThat(read.get(1).details()).isEqualTo(scan.details());
            assertThat(Names.in("f(" + name + ") IN ?")).containsExactly(name);
            String other = randomName(random);
            assertThat(Names.quote(other).equals(name)).isEqualTo(other.equals(raw));
        }
    }

    @Test
    void quotesOnlyWhatCouldBeTakenForSyntax() {
        assertThat(List.of("größe", "device.os", "<script>", "a, b", "two\nlines", "a`b", "none"))
                .map(Names::quote)
                .containsExactly(
                        "größe", "device.os", "`<script>`", "`a, b`", "`two\\u000alines`", "`a\\`b`", "`none`");
    }

    @Test
    void textGrowsLinearlyWithNesting() {
        OutlineNode tree = new OutlineNode(Headline.of(NodeKind.SCAN, "t"));
        for (int i = 0; i < 20_000; i++) {
            OutlineNode join = new OutlineNode(Headline.of(NodeKind.JOIN, "inner", "broadcast"));
            join.addDetail("condition", List.of("a < b"));
            join.addChild(tree);
            join.addChild(new OutlineNode(Headline.of(NodeKind.SCAN, "t")));
            tree = join;
        }
        String text = new Outline(Map.of(), tree).toString();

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
