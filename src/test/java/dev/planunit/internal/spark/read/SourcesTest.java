package dev.planunit.internal.spark.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.Plans;
import dev.planunit.internal.analysis.Evidence;
import dev.planunit.internal.analysis.FilterPlacement;
import dev.planunit.internal.analysis.Pruning;
import dev.planunit.internal.spark.compat.SparkVersion;
import dev.planunit.plan.Cause;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.Input;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Scan;
import dev.planunit.plan.Write;
import dev.planunit.testing.Cases;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same question gets the same answer on every source. */
@Tag("spark")
@Tag("quick")
class SourcesTest {
    @ParameterizedTest
    @EnumSource
    void readsPartitionFiltersAndWhatTheyLeave(Sources source) {
        Scan pruned = source.scan("amount", "day >= 3 AND region = 'eu'");

        assertThat(pruned.table().format()).isEqualTo(source.format);
        assertThat(pruned.table().partitionColumns().value()).containsExactly("day", "region");
        assertThat(Pruning.restricts(pruned, "DAY").value()).isTrue();
        assertThat(pruned.selected().value().partitions()).isEqualTo(2);
        assertThat(pruned.table().volume().value().partitions()).isEqualTo(Sources.PARTITIONS);
        assertThat(pruned.selected().value().bytes())
                .isPositive()
                .isLessThan(pruned.table().volume().value().bytes());
        assertThat(pruned.readColumns().value()).containsExactly("amount");
        assertThat(source.scan("amount", "day IS NOT NULL").prunes().value()).isFalse();
        assertThat(source.scan("amount", "day = 1 OR amount = 1").prunes().value())
                .isFalse();
        assertThat(Pruning.restricts(source.scan("amount", "day = 1 OR region = 'eu'"), "day")
                        .value())
                .isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = "HIVE", mode = EnumSource.Mode.EXCLUDE)
    void tellsPushedFromResidualFiltersAndReadsNestedColumns(Sources source) {
        Plan plan = source.plan("region", "device.os = 'a' AND amount % 2 = 1");
        Scan scan = plan.scans(source.table).get(0);

        assertThat(scan.pushesFilterOn("device.os").value()).isTrue();
        assertThat(scan.pushesFilterOn("amount").value()).isFalse();
        assertThat(FilterPlacement.residual(plan, scan).value())
                .map(Object::toString)
                .containsExactly("amount % 2 = 1");
        assertThat(scan.readColumns().value()).containsExactlyInAnyOrder("amount", "device.os");
        assertThat(scan.table().columns().value()).contains("device.model", "day");
    }

    @ParameterizedTest
    @EnumSource
    void knowsBeforeTheRunWhetherSparkWillReuseAShuffle(Sources source) {
        String branch = "SELECT /*+ REPARTITION(2) */ amount FROM " + source.table + " WHERE day = 1";
        Plan plan = Plans.ofSql(source.session(), branch + " UNION ALL " + branch);
        Plan executed = plan.context().executed().value();

        assertThat(plan.nodes(Exchange.class)).filteredOn(plan::runs).hasSameSizeAs(executed.nodes(Exchange.class));
    }

    @Test
    void aHiveSerDeTakesNoFilters() {
        Plan plan = Sources.HIVE.plan("amount", "amount = 1");

        assertThat(plan.scans("hive_events").get(0).pushedFilters().value()).isEmpty();
        assertThat(FilterPlacement.residual(plan, plan.scans("hive_events").get(0))
                        .value())
                .hasSize(1);
    }

    @Test
    void aFilterIsNotPushedWhenPushdownIsSwitchedOff() {
        String sql = "SELECT * FROM order_items WHERE quantity = 1";

        assertThat(Plans.ofSql(Cases.session(Map.of("spark.sql.parquet.filterPushdown", "false")), sql)
                        .nodes(Scan.class)
                        .get(0)
                        .pushedFilters()
                        .value())
                .isEmpty();
    }

    @Test
    void theFiltersOfAnUnknownFileFormatAreUnknown() {
        Dataset<Row> files = Cases.session().read().format("binaryFile").load("src/test/resources/cases");

        assertThat(Plans.of(files.filter("path = 'a'"))
                        .nodes(Scan.class)
                        .get(0)
                        .pushedFilters()
                        .whyUnknown())
                .contains("binaryfile reader does not tell");
    }

    @Test
    void aScalarSubqueryIsPushedFromSpark4() {
        Plan plan = Plans.ofSql(
                Cases.session(), "SELECT * FROM order_items WHERE price > (SELECT avg(list_price) FROM products)");

        assertThat(plan.scans("order_items").get(0).pushesFilterOn("price").value())
                .isEqualTo(SparkVersion.isAtLeast("4.0"));
    }

    @Test
    void icebergPrunesThroughItsTransforms() {
        SparkSession spark = Sources.ICEBERG.session();
        spark.sql("""
                CREATE TABLE lake.db.hidden USING iceberg PARTITIONED BY (days(ts), bucket(4, id)) AS
                SELECT id, timestamp_seconds(id % 3 * 86400) AS ts FROM range(0, 60, 1, 1)""");
        Function<String, Scan> where = filter -> Plans.ofSql(spark, "SELECT * FROM lake.db.hidden WHERE " + filter)
                .scans("hidden")
                .get(0);

        assertThat(Pruning.restricts(where.apply("ts >= TIMESTAMP'1970-01-03'"), "ts")
                        .value())
                .isTrue();
        assertThat(where.apply("ts >= TIMESTAMP'1970-01-03'").selected().value().partitions())
                .isEqualTo(4);
        assertThat(Pruning.restricts(where.apply("id IN (1, 2)"), "id").value()).isTrue();
        assertThat(Stream.of("id > 5", "id != 5", "ts != TIMESTAMP'1970-01-03'", "hour(ts) = 1", "ts IS NOT NULL"))
                .noneMatch(filter -> where.apply(filter).prunes().value());
    }

    @ParameterizedTest
    @EnumSource(names = {"DELTA", "ICEBERG"})
    void aCountFromMetadataIsACheapReadAndAWriteIsRead(Sources source) {
        Plan count = Plans.ofSql(source.session(), "SELECT count(*) FROM " + source.table);
        Plan insert = Plans.ofSql(source.session(), "INSERT INTO " + source.table + " SELECT * FROM " + source.table);

        assertThat(Evidence.blindSpot(count, Scan.class)).isEmpty();
        assertThat(count.nodes(Input.class)).extracting(Input::kind).containsExactly(Input.Kind.METADATA);
        assertThat(count.cost().bytesRead().value()).isZero();
        assertThat(insert.nodes(Write.class))
                .extracting(write -> write.table().name())
                .containsExactly(source.table);
        assertThat(insert.nodes(Exchange.class))
                .allMatch(shuffle -> insert.causeOf(shuffle).kind() == Cause.Kind.WRITE);
        assertThat(insert.scans(source.table)).hasSize(1);
    }

    @Test
    void theFiltersOfAnUnknownConnectorAreUnknown() {
        Scan scan = Plans.of(Cases.session()
                        .read()
                        .format(SilentConnector.class.getName())
                        .load()
                        .filter("id = 1"))
                .nodes(Scan.class)
                .get(0);

        assertThat(scan.pushesFilterOn("id").whyUnknown()).contains("does not tell which filters it takes");
        assertThat(scan.readColumns().value()).containsExactly("id");
    }
}
