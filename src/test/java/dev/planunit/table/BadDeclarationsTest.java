package dev.planunit.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.planunit.Plans;
import dev.planunit.internal.spark.compat.CaseClass;
import dev.planunit.junit.SparkPlanTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Option;

@Tag("spark")
@SparkPlanTest
class BadDeclarationsTest {
    private static final String FILE = """
            CREATE TABLE customers (id BIGINT) USING parquet LOCATION 'nowhere://lake/customers' TBLPROPERTIES ('planunit.size' = '1 MB');
            -- planunit.size and planunit.partitions.day are explained in the wiki
            CREATE TABLE orders (id BIGINT, note STRING, day DATE)
            USING parquet
            PARTITIONED BY (day)
            TBLPROPERTIES (
              'planunit.size' = '2 TB',
              'planunit.partitions.day' = '2025-01-01..2025-12-31',
              'planunit.rows' = '9000');
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            planunit.rows  | planunit.row                  | 9 | the property 'planunit.row' is unknown; there are planunit.size, planunit.rows
            planunit.size' = '2 | planuint.size' = '2      | 7 | the property 'planuint.size' is unknown
            planunit.rows  | plan_unit.rows                | 9 | the property 'plan_unit.rows' is unknown
            planunit.rows  | spark.planunit.rows           | 9 | the property 'spark.planunit.rows' is unknown
            2 TB           | 2 TX                          | 7 | '2 TX' is not a size
            2 TB           | -1                            | 7 | '-1' is not a size
            9000           | 9e9                           | 9 | '9e9' is not a count
            planunit.size' = '2 | size' = '2               | 3 | it has no size: add 'planunit.size'
            planunit.rows  | planunit.column.idd           | 9 | names no column; the columns are: id, note and day
            planunit.rows  | planunit.partitions.id        | 9 | names no partition column; the partition columns are: day
            planunit.rows  | planunit.column.id            | 9 | '9000' is not a statistic
            rows' = '9000  | column.id' = 'min=9, max=1    | 9 | min=9 is greater than max=1
            rows' = '9000  | column.id' = 'min=a, max=b    | 9 | 'a' is not a BIGINT
            rows' = '9000  | column.note' = 'min=a, max=b  | 9 | only for numbers, dates
            planunit.rows  | planuint.frequent.id          | 9 | the property 'planuint.frequent.id' is unknown
            planunit.rows  | planunit.frequent.note.first  | 9 | names no column; the columns are: id, note and day
            rows' = '9000  | frequent.note' = 'a=70%, b=40% | 9 | in 'planunit.frequent.note', the shares add up to 110% of the rows
            '9000' | '9000', 'planunit.column.id' = 'nullCount=4500', 'planunit.frequent.id' = '1=60% '| 9 | add up to 110% of the rows, with the 50% that nullCount says are null
            '9000' | '9000', 'planunit.column.id' = 'distinctCount=1', 'planunit.frequent.id' = '1=6%, ?=5%' | 9 | more values than the column's distinctCount of 1
            rows' = '9000  | frequent.note' = 'a=0.7       | 9 | 'a=0.7' is not a value with its share of the rows
            rows' = '9000  | frequent.note' = 'a=7,5%      | 9 | 'a=7,5%' is not a value with its share of the rows
            rows' = '9000  | frequent.note' = 'a=7%; b=5%  | 9 | is not a value with its share of the rows
            rows' = '9000  | frequent.note' = 'a=-7%       | 9 | is not a value with its share of the rows
            rows' = '9000  | frequent.note' = 'a=0%        | 9 | a share is 0%
            rows' = '9000  | frequent.note' = '=7%         | 9 | put it in double quotes
            rows' = '9000  | frequent.note' = 'null=7%     | 9 | NULL is not a value: give nullCount
            rows' = '9000  | frequent.id' = '1=7%, 01=5%   | 9 | the value '1' is there twice
            rows' = '9000  | frequent.id' = 'paid=7%       | 9 | 'paid' is not a BIGINT
            rows' = '9000  | quantiles.id' = '1, 5, 3      | 9 | in 'planunit.quantiles.id', 3 comes after 5
            rows' = '9000  | quantiles.id' = '1            | 9 | at least two values
            rows' = '9000  | quantiles.day' = '1, 2        | 9 | '1' is not a date
            rows' = '9000  | quantiles.note' = 'a, b       | 9 | only numbers, dates and timestamps can have quantiles
            rows' = '9000  | column.note' = 'avgElements=2 | 9 | only an array or a map can have avgElements
            rows' = '9000  | files' = '10                  | 9 | at least 365 files, one for each partition
            rows' = '9000  | files' = '20000000            | 9 | the limit is 10,000,000 files
            rows' = '9000  | weights.day' = '1, 2          | 9 | there are 2 weights and 365 values
            2025-01-01..   | 2026-01-01..                  | 8 | the range 2026-01-01..2025-12-31 is reversed
            2025-12-31     | 2025-02-30                    | 8 | '2025-02-30' is not a date
            2025-12-31     | 9999-12-31                    | 8 | over the limit of 500,000
            'planunit.partitions.day' | 'x'                | 5 | day has no values: add 'planunit.partitions.day'
            BY (day)       | BY (dya)                      | 5 | PARTITIONED BY names dya, but the columns are
            BY (day)       | BY (months(day))              | 5 | only by columns, not by months(day)
            BY (day)       | BY (day) CLUSTERED BY (x) INTO 4 BUCKETS | 5 | CLUSTERED BY names x
            BY (day)       | BY (day) LOCATION 'nowhere://lake/customers/' | 5 | customers is already declared at this location
            BY (day)       | BY (day))                     | 5 | Syntax error
            note STRING    | ID STRING                     | 3 | the column ID is there twice
            TABLE orders   | TABLE Customers               | 3 | a table of this name is already declared
            TABLE orders   | TABLE IF NOT EXISTS customers | 3 | a table of this name is already declared
            TABLE orders   | TABLE a.b.c.orders            | 3 | it would be in the catalog a.b
            BY (day)       | BY (day) CLUSTER BY (id)      | 5 | only a Delta table can have CLUSTER BY
            BY (day)       | BY (day) WITH ROW FILTER f ON (id) | 5 | WITH ROW FILTER changes how the table is read
            note STRING    | note STRING MASK hide         | 3 | MASK changes how the table is read
            note STRING    | note STRING GENERATED ALWAYS AS (id) | 3 | only a Delta table can have generated columns
            2 TB           | ${size}                       | 7 | ${size} has no value
            ~USING parquet\\nP~ | ~USING delta\\nP~        | 4 | @SparkSetting(key = "spark.sql.extensions", value = "io.delta.sql.DeltaSparkSessionExtension")
            ~USING parquet\\nP~ | ~STORED AS PARQET\\nP~ | 4 | a table stored as PARQET cannot be declared
            ~TBLPROPERTIES (\\n~ | ~OPTIONS (\\n~          | 6 | planunit properties work only in the TBLPROPERTIES
            """)
    void namesFileLineAndCauseAndLeavesNoTable(
            String from, String to, int line, String cause, SparkSession spark, Tables tables) throws IOException {
        Path file = Files.writeString(
                folder.resolve("tables.sql"), FILE.replace(from.replace("\\n", "\n"), to.replace("\\n", "\n")));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> tables.load(file))
                .withMessageStartingWith(file + ", line " + line + ": ")
                .withMessageContaining(cause);
        assertThat(spark.sessionState().catalog().externalCatalog().tableExists("default", "orders"))
                .isFalse();
        assertThat(spark.sessionState().catalog().externalCatalog().tableExists("default", "customers"))
                .isFalse();
    }

    @Test
    void exportingADeltaTableWithoutDeltaSaysWhatToAdd(SparkSession spark, Tables tables) {
        tables.table("plain").columns("id INT").size("1 MB").declare();
        ExternalCatalog catalog = spark.sharedState().externalCatalog();
        CatalogTable plain = catalog.getTable("default", "plain");
        catalog.alterTable(new CaseClass<>(
                        CatalogTable.class, "identifier", "tableType", "storage", "schema", "provider")
                .create(plain.identifier(), plain.tableType(), plain.storage(), plain.schema(), Option.apply("delta")));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> tables.export("plain").ddl())
                .withMessageContainingAll("Cannot export plain: the session lacks Delta Lake", "DeltaCatalog");
    }

    @Test
    void aMisspeltPrefixDoesNotMakeARealEmptyTable(Tables tables) {
        String table = "CREATE TABLE t (id INT) USING parquet TBLPROPERTIES ('%s' = '2 TB')";

        assertThatThrownBy(() -> tables.loadSql(table.formatted("planuint.size")))
                .hasMessageContaining("'planuint.size' is unknown");
        assertThat(tables.loadSql(table.formatted("planned.size")).export("t").ddl())
                .contains("'planunit.size' = '0'");
    }

    @Test
    void theWholeMessage(Tables tables) {
        assertThatThrownBy(() -> tables.loadSql(FILE.replace("2025-01-01..2025-12-31", "2025-12-31..2025-01-01")))
                .hasMessage("""
                        SQL text, line 8: cannot declare orders: in 'planunit.partitions.day', the range 2025-12-31..2025-01-01 is reversed: write 2025-01-01..2025-12-31""");
    }

    @Test
    void aFileAsWindowsSavesItLoads(SparkSession spark, Tables tables) throws IOException {
        tables.load(Files.writeString(
                folder.resolve("tables.sql"), "\uFEFF\r\n" + FILE.replace("\n", "\r\n") + ";\r\n-- the end"));

        assertThat(Planned.bytes(spark.table("orders"))).isEqualTo(2L << 40);
    }

    @Test
    void sparkNeverConnectsToARemoteLocation(SparkSession spark, Tables tables) {
        tables.loadSql("""
                CREATE TABLE t (id INT) USING parquet LOCATION 'unheard://lake/t';
                CREATE TABLE u (id INT) USING parquet; ALTER TABLE u SET LOCATION 'unheard://lake/u';
                CREATE TABLE v (id INT) USING parquet OPTIONS (path 'unheard://lake/v')""");

        for (String table : List.of("t", "u", "v")) {
            assertThatThrownBy(() -> Plans.of(spark.table(table)).outline())
                    .hasMessageContaining(table + " was loaded without a size");
        }
        assertThatThrownBy(
                        () -> tables.loadSql("CREATE TABLE w USING parquet\nLOCATION 'unheard://lake/w' AS SELECT 1 a"))
                .hasMessageContainingAll("line 2", "Spark would connect to this remote location");
    }

    @Test
    void aSyntaxErrorDoesNotRepeatAPassword(Tables tables) {
        Throwable thrown = catchThrowable(
                () -> tables.loadSql("CREATE TABLE t USING jdbc OPTIONS (user 'me', password 'hunter2') 'hunter2'"));

        assertThat(Planned.messages(thrown)).contains("Syntax error").doesNotContain("hunter2");
    }

    @Test
    void theLimitCountsCombinationsOfValues(Tables tables) {
        TableBuilder table = tables.table("t")
                .columns("v INT, a INT, b INT")
                .partitionValues("a", "1..1000")
                .partitionValues("b", "1..1000")
                .size("1 TB");

        assertThatThrownBy(table::declare)
                .hasMessageStartingWith("Cannot declare t: at least 1,000,000 partitions are over the limit");
    }

    @Test
    void aDeclarationNeitherReplacesARealTableNorHidesBehindAView(SparkSession spark, Tables tables) {
        tables.loadSql("CREATE TABLE db.real (id INT) USING parquet");
        spark.range(1).createOrReplaceTempView("v");

        assertThatThrownBy(tables.table("db.real").columns("id INT").size(1)::replace)
                .hasMessageContaining("a real table or view of this name exists");
        assertThatThrownBy(tables.table("v").columns("id INT").size(1)::declare)
                .hasMessageContaining("a temporary view of this name");
    }

    @Test
    void sortingNeedsBuckets(Tables tables) {
        assertThatThrownBy(tables.table("t").columns("id INT").sortedBy("id").size(1)::declare)
                .hasMessage("Cannot declare t: only a bucketed table can be sorted");
    }

    @Test
    void aMissingOrEmptyFileIsAnError(Tables tables) {
        assertThatThrownBy(() -> tables.load(folder.resolve("absent.sql")))
                .hasMessageEndingWith("absent.sql: no such file");
        assertThatThrownBy(() -> tables.loadResource("absent.sql"))
                .hasMessage("Cannot read absent.sql: it is not on the class path");
        assertThatThrownBy(() -> tables.loadSql("-- nothing")).hasMessage("SQL text holds no statement");
    }
}
