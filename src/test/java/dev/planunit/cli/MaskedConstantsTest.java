package dev.planunit.cli;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.planunit.Plans;
import dev.planunit.internal.read.log.EventLog;
import dev.planunit.internal.read.log.RecordedLog;
import dev.planunit.internal.run.CurrentTest;
import dev.planunit.internal.run.Settings;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.plan.JobPlans;
import dev.planunit.plan.Node;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.rule.PlanRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has Spark log queries with a marker in each place where a constant can stand, and looks for them in each output. */
@Tag("spark")
@SparkPlanTest
class MaskedConstantsTest {
    private static final Pattern MARKER = Pattern.compile("(?i)qq[a-z]+|77700\\d++");
    private static final Map<String, String> SHOWN = Map.of("planunit.show.constants", "true");

    private static final String URL =
            "jdbc:h2:mem:masked;INIT=CREATE TABLE IF NOT EXISTS LEADS (ID INT, MAIL VARCHAR(40))";
    private static final String PATH = "lake/owner=qqowner, qqname/visits/user=qquser";

    private static final List<String> QUERIES = """
            SELECT id FROM people WHERE email = 'qqmail@example.com' AND day = '2025-03-01' AND id > 1000000
            SELECT id FROM people WHERE lower(email) = 'qqlower' OR phone = '7770012345' OR email LIKE 'qqlike%a_b'
            SELECT id FROM people WHERE email LIKE '%qqsuffix' AND phone IN ('qqin', 'qqwith, qqcomma', '7770054321')
            SELECT id FROM people WHERE email IN ('qqa', 'qqb', 'qqc', 'qqd', 'qqe', 'qqf', 'qqg', 'qqh', 'qqi', 'qqj', 'qqk')
            SELECT id FROM people WHERE tenant = 'qqtenant' OR tenant >= 'qqrange'
            SELECT id FROM people WHERE tenant != 'qqone' OR tenant != 'qqother'
            SELECT id FROM people WHERE tenant LIKE '%%' OR email RLIKE 'qqregex.qqdot'
            SELECT id FROM people WHERE email = 'qqsmile :) qqafter' OR phone = 'qqopen (qqinside'
            SELECT id FROM people WHERE email = 'qqleft AND qqright' AND phone = 'qqline\\nqqbreak'
            SELECT concat('qqhandle#1234', email), concat(email, 'qqcall(qqroom#5)'), email = 'qqpage#7.qqhtml' FROM people
            SELECT sha2(concat(email, 'qqsalt'), 256), count(*) FROM people GROUP BY 1 ORDER BY 1
            SELECT sum(CASE WHEN email = 'qqwhen' THEN 1 END), max(if(id > 1, 'qqthen', 'qqelse')) FROM people ORDER BY 1
            SELECT a.id FROM people a JOIN people b ON concat(a.email, 'qqkey') = b.phone AND a.phone > concat(b.email, 'qqon')
            SELECT 'qqalone', tag(email, 'qqudf'), map('qqmap', email)[phone], encode(email, 'utf-8') = x'7770099999' FROM people
            SELECT rank() OVER (PARTITION BY concat(email, 'qqwindow') ORDER BY id), explode(array(email, 'qqarray')) FROM people
            SELECT * FROM (SELECT id, email, day FROM people) PIVOT (count(day) FOR email IN ('qqpivot', 'qqpivoted')) ORDER BY 2
            SELECT * FROM (SELECT id, email, phone FROM people) PIVOT (max(phone) a, min(phone) b FOR email IN ('qqslow')) ORDER BY 2
            SELECT * FROM people JOIN VALUES ('qqlocal'), ('qqrows') ON email = col1
            SELECT id FROM people WHERE email > (SELECT max(email) FROM people WHERE phone != 'qqsubquery')
            SELECT sum(CASE WHEN MAIL = 'qqpushed' THEN ID END) FROM crm.PUBLIC.LEADS WHERE MAIL > 'qqit''s, qqsql' OR MAIL LIKE 'qqstart%'
            INSERT INTO people PARTITION (tenant = 'qqstatic', day = '2025-03-02') SELECT id, 'qqinsert', phone FROM people
            """.lines().toList();

    @TempDir
    Path folder;

    private Path record(SparkSession spark, String explainMode) throws Exception {
        spark.conf().set("spark.sql.shuffle.partitions", "1");
        spark.conf().set("spark.sql.codegen.wholeStage", "false");
        spark.conf().set("spark.sql.ui.explainMode", explainMode);
        spark.udf().register("tag", (UDF2<String, String, String>) String::concat, DataTypes.StringType);
        spark.sql("""
                CREATE TABLE people USING parquet PARTITIONED BY (tenant, day) AS
                SELECT id, string(id) email, string(id) phone, 'qqtenant' tenant, DATE '2025-03-01' day FROM range(0, 9, 1, 1)""");
        spark.conf()
                .set("spark.sql.catalog.crm", "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog");
        spark.conf().set("spark.sql.catalog.crm.url", URL);
        String path = folder.resolve(PATH).toString();
        Map<String, String> onePlainFile = Map.of("compress", "false", "rolling.enabled", "false");
        Path logs = RecordedLog.of(spark, folder.resolve("log"), onePlainFile, () -> {
            QUERIES.forEach(query -> spark.sql(query).collectAsList());
            spark.range(1).write().parquet(path);
            spark.read().parquet(path).collectAsList();
            spark.read()
                    .format("jdbc")
                    .option("url", URL)
                    .option(
                            "query",
                            "SELECT CAST(X AS VARCHAR) || 'qqcolumn', CAST(X AS VARCHAR) A FROM SYSTEM_RANGE(1, 2)")
                    .load()
                    .where("A != 'qqjdbc'")
                    .collectAsList();
        });
        return logs.resolve("app-0001");
    }

    @Test
    void noOutputHoldsAConstantAndNoVerdictChanges(SparkSession spark) throws Exception {
        Path log = record(spark, "formatted");

        assertMasked(log);
        long first = EventLog.read(log, false).queries().get(0).id();
        assertThat(Cli.run("show", log, "--query", first).out()).contains("""
                    Scan people parquet   0 rows; day = DATE '2025-03-01'; pushed email = '***' AND id > 1000000;
                """);
        assertThat(Cli.run("tables", log).out()).contains("""
                -- Masked: the values of tenant. Only --show-constants declares it as a partition column.
                """, "PARTITIONED BY (`day`)", "/owner=masked-");
        assertThat(Cli.run("tables", log, "--show-constants").out()).contains("PARTITIONED BY (`tenant`, `day`)");
        assertThat(with(SHOWN, () -> Cli.run("tables", log)).out()).contains("qqtenant");
        assertThat(with(SHOWN, () -> Cli.run("tables", log, "--show-constants")).out())
                .contains("qqtenant");
        JobPlans plans = Plans.fromEventLog(log);
        assertThatPlan(plans.get(0)).optimizer().hasCondition("email = 'qqmail@example.com'");
        assertThatThrownBy(() -> assertThatPlan(plans.get(0)).optimizer().hasCondition("email = 'other'"))
                .hasMessageContaining("email = '***'")
                .hasMessageNotContaining("qqmail");
        assertThat(plans)
                .anyMatch(plan -> !plan.scans(folder.resolve(PATH).toString()).isEmpty());
    }

    @Test
    @Tag("slow")
    @Tag("main-lines")
    void theSameHoldsInTheSimpleMode(SparkSession spark) throws Exception {
        assertMasked(record(spark, "simple"));
    }

    private void assertMasked(Path log) throws IOException {
        String renamed = Files.readString(log).replaceAll("\\b(Filter|Sort|Generate|Window)\\b", "Foreign$1");
        Path foreign = Files.writeString(folder.resolve("foreign"), renamed);
        JobPlans masked = Plans.fromEventLog(log);
        JobPlans shown = with(SHOWN, () -> Plans.fromEventLog(log));

        assertThat(markers(printed(log, foreign, "--show-constants"))).hasSizeGreaterThan(10);
        assertThat(markers(described(shown))).hasSizeGreaterThan(35);
        assertThat(markers(printed(log, foreign))).isEmpty();
        assertThat(markers(described(masked) + described(Plans.fromEventLog(foreign))))
                .isEmpty();
        assertThat(markers(snapshotted(shown, folder.resolve("shown")))).isNotEmpty();
        assertThat(markers(snapshotted(masked, folder.resolve("masked")))).isEmpty();
        assertThat(findings(log)).hasSizeGreaterThan(100).isEqualTo(findings(log, "--show-constants"));
        assertThat(costs(masked)).isEqualTo(costs(shown));
    }

    private static <T> T with(Map<String, String> settings, Supplier<T> action) {
        CurrentTest test = new CurrentTest(Settings.of(settings), "JobTest", "job", new CurrentTest.Execution("", 0));
        try (CurrentTest.Binding ignored = test.bind()) {
            return action.get();
        }
    }

    /** The names and contents of the job's snapshot and of the results that a report is made from. */
    private static String snapshotted(JobPlans plans, Path project) throws IOException {
        Map<String, String> settings = Map.of(
                Settings.UPDATE, "true",
                Settings.SNAPSHOTS_DIR, project.resolve("plans").toString(),
                Settings.OUTPUT_DIR, project.resolve("out").toString());
        with(settings, () -> assertThatJob(plans).matchesSnapshot());
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(project)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(file).append(Files.readString(file));
            }
        }
        return all.toString();
    }

    private static Set<String> markers(String text) {
        return MARKER.matcher(text).results().map(MatchResult::group).collect(Collectors.toCollection(TreeSet::new));
    }

    private static Cli run(List<Object> arguments, String... flags) {
        return Cli.run(Stream.concat(arguments.stream(), Stream.of(flags)).toArray());
    }

    /** What each command prints or writes, in each format. */
    private String printed(Path log, Path foreign, String... flags) throws IOException {
        Path page = folder.resolve("page.html");
        Path declarations = Files.writeString(
                folder.resolve("tables.sql"), Cli.run("tables", log).out());
        List<List<Object>> commands = new ArrayList<>(List.of(
                List.of("check", "--all", log, "--html", page),
                List.of("check", "--all", log, "--format=json", "--initial"),
                List.of("check", "--all", foreign, "--format=markdown"),
                List.of("show", log, "--outline"),
                List.of("show", log, "--format=json"),
                List.of(
                        "diff",
                        log,
                        foreign,
                        "--allow-unpaired",
                        "--format=json",
                        "--html",
                        folder.resolve("diff.html")),
                List.of("tables", log),
                List.of("tables", log, "--check", declarations)));
        EventLog.read(log, false).queries().forEach(query -> commands.add(List.of("show", log, "--query", query.id())));
        StringBuilder all = new StringBuilder();
        for (List<Object> command : commands) {
            Cli result = run(command, flags);
            assertThat(result.err()).as("%s", command).isEmpty();
            all.append(result.out());
        }
        return all + Files.readString(page) + Files.readString(folder.resolve("diff.html"));
    }

    /** What a failure or a user's own rule could print of the plans. */
    private static String described(List<Plan> plans) {
        List<Object> all = new ArrayList<>();
        for (Plan first : plans) {
            for (Plan plan : List.of(first, first.context().executed().value())) {
                all.add(catchThrowable(() -> assertThatPlan(plan).scan("absent")));
                all.add(catchThrowable(() -> assertThatPlan(plan).compliesWith(PlanRules.all())));
                for (Node node : plan.nodes(Node.class)) {
                    node.expressions().forEach(whole -> whole.find(part -> true).forEach(part -> all.add(part.name())));
                }
                for (Scan scan : plan.nodes(Scan.class)) {
                    all.add(List.of(
                            scan.table().identity(),
                            scan.partitionFilters(),
                            scan.pushedFilters(),
                            scan.readColumns()));
                }
            }
        }
        return all.toString();
    }

    private static List<String> findings(Path log, String... flags) {
        return run(List.of("check", "--all", log, "--format=json"), flags)
                .json()
                .getAsJsonArray("findings")
                .asList()
                .stream()
                .map(finding -> finding.getAsJsonObject())
                .map(finding -> finding.get("name") + " " + finding.get("rule") + " " + finding.get("status"))
                .toList();
    }

    private static List<String> costs(JobPlans plans) {
        return plans.stream().map(plan -> plan.cost().work().toString()).toList();
    }
}
