package dev.planunit.job;

import static dev.planunit.PlanAssertions.assertThatJob;
import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.assertion.Operation;
import dev.planunit.diff.Change;
import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.PlanDiff;
import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.junit.SparkPlanTest;
import dev.planunit.junit.SparkSetting;
import dev.planunit.plan.Join;
import dev.planunit.plan.Plan;
import dev.planunit.plan.Write;
import dev.planunit.plan.Write.Extent;
import dev.planunit.plan.Write.Statement;
import dev.planunit.rule.PlanRules;
import dev.planunit.rule.Violation;
import dev.planunit.testing.OnDelta;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.plans.logical.CommandResult;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MERGE, UPDATE, DELETE and overwrites on small real tables, held against what Delta and Iceberg then do. */
@Tag("spark")
@Tag("slow")
@Tag("main-lines")
@SparkPlanTest
@OnDelta
@SparkSetting(key = "spark.sql.catalog.lake", value = "org.apache.iceberg.spark.SparkCatalog")
@SparkSetting(key = "spark.databricks.delta.snapshotPartitions", value = "1")
@SparkSetting(key = "spark.sql.shuffle.partitions", value = "2")
class RowChangeTest {
    private static final String FOUR_DAYS =
            " AS SELECT id, 0 AS n, date_add(DATE '2025-03-01', int(id)) AS day FROM range(0, 4, 1, 1)";
    private static final String MERGE = "MERGE INTO %s t USING news s ON t.id = s.id %s";
    private static final String LAST_DAY = "AND t.day >= '2025-03-04' ";
    private static final String UPSERT = "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *";

    @BeforeAll
    static void tables(SparkSession spark) {
        String partitioned = " PARTITIONED BY (day) ";
        spark.sql("CREATE TABLE parcels USING delta" + partitioned + FOUR_DAYS);
        spark.sql("CREATE TABLE vectors USING delta" + partitioned
                + "TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')" + FOUR_DAYS);
        spark.sql("CREATE TABLE lake.db.copied USING iceberg" + partitioned + FOUR_DAYS);
        spark.sql("CREATE TABLE lake.db.marked USING iceberg" + partitioned
                + "TBLPROPERTIES ('write.merge.mode' = 'merge-on-read')" + FOUR_DAYS);
        spark.sql("CREATE TABLE news USING parquet AS SELECT 3L AS id, 1 AS n, DATE '2025-03-04' AS day");
        spark.udf().register("checked", (UDF1<Integer, Integer>) n -> n, DataTypes.IntegerType);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parcels", "vectors", "lake.db.copied", "lake.db.marked"})
    void aMergeIsOnePlanHoweverItIsObtainedAndWorseWithoutItsPredicate(String table, SparkSession spark) {
        String sql = MERGE.formatted(table, LAST_DAY + UPSERT);
        Plan planned = Plans.ofSql(spark, sql);
        Plan unpruned = Plans.ofSql(spark, MERGE.formatted(table, UPSERT));
        Plan dry = Plans.dryRun(spark, () -> spark.sql(sql)).get(0);
        Plan captured = Plans.capture(spark, () -> spark.sql(sql)).get(0);

        assertThat(captured.outline()).isEqualTo(dry.outline()).isEqualTo(planned.outline());
        assertThat(PlanRules.all().evaluate(captured)).isEmpty();
        assertThat(PlanRules.recommended()
                        .evaluate(captured.context().executed().value()))
                .isEmpty();
        assertThat(write(captured).mergeJoin().orElseThrow().type())
                .as("the join that really wrote the rows")
                .isIn(captured.context().executed().value().nodes(Join.class).stream()
                        .map(Join::type)
                        .toList());
        assertThatPlan(planned).write(table).target().hasPartitionFilter("day").readsAtMostPartitions(1);
        assertThatPlan(planned).write(table).mergeJoin().hasNoExtraCondition();
        assertThatThrownBy(() -> assertThatPlan(unpruned).write(table).target().hasPartitionFilter("day"))
                .isInstanceOf(AssertionError.class);
        assertThat(PlanDiff.between(planned, unpruned).regressions())
                .extracting(Change::kind)
                .contains(ChangeKind.PARTITION_FILTER);
        assertThat(PlanRules.rule("full-scan").evaluate(unpruned)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WHEN MATCHED AND t.day = '2025-03-04' THEN UPDATE SET *",
                "AND t.day = s.day AND s.day = '2025-03-04' WHEN MATCHED THEN UPDATE SET *",
                LAST_DAY + "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED BY SOURCE AND t.n < 0 THEN DELETE"
            })
    void theFilesSearchedAreThoseThatDeltaCounts(String rest, SparkSession spark) {
        List<Long> counted = new ArrayList<>();
        Plan merge = Plans.capture(spark, () -> {
                    var result = (CommandResult) spark.sql(MERGE.formatted("vectors", rest))
                            .queryExecution()
                            .commandExecuted();
                    counted.add(result.commandPhysicalPlan()
                            .metrics()
                            .apply("numTargetFilesAfterSkipping")
                            .value());
                })
                .get(0);

        assertThat(counted)
                .containsExactly(write(merge)
                        .targetScan()
                        .orElseThrow()
                        .selected()
                        .value()
                        .files());
    }

    @ParameterizedTest
    @ValueSource(strings = {"parcels", "lake.db.copied"})
    void everyStatementShowsItsTargetAndItsCalls(String table, SparkSession spark) {
        for (String clauses : List.of(
                "WHEN MATCHED THEN UPDATE SET n = checked(s.n)",
                "WHEN MATCHED AND checked(s.n) > 0 THEN DELETE",
                "WHEN NOT MATCHED THEN INSERT (id, n, day) VALUES (s.id, checked(s.n), s.day)")) {
            Plan merge = Plans.ofSql(spark, MERGE.formatted(table, LAST_DAY + clauses));
            assertThatPlan(merge)
                    .hasOperation(Operation.JVM_UDF)
                    .write(table)
                    .target()
                    .readsAtMostPartitions(1);
            assertThat(write(merge).statement()).contains(Statement.MERGE);
            assertThat(PlanRules.recommended().evaluate(merge)).isEmpty();
        }
        Plan update = Plans.ofSql(spark, "UPDATE " + table + " SET n = checked(n) WHERE day > '2025-03-03'");
        Plan delete = Plans.ofSql(spark, "DELETE FROM " + table + " WHERE day > '2025-03-03' OR id % 2 = 0");
        Plan oneDay = Plans.ofSql(spark, "DELETE FROM " + table + " WHERE day = '2025-03-01'");
        Plan byHand =
                Plans.ofSql(spark, "INSERT INTO " + table + " SELECT * FROM news ANTI JOIN " + table + " USING (id)");

        assertThatPlan(update)
                .hasOperation(Operation.JVM_UDF)
                .write(table)
                .target()
                .readsAtMostPartitions(1);
        assertThat(PlanRules.all().evaluate(update)).isEmpty();
        assertThat(PlanRules.recommended().evaluate(delete))
                .extracting(Violation::ruleId)
                .containsExactly("partition-pruning-lost");
        assertThatPlan(oneDay).write(table).replacesOnlyWhere("day");
        assertThatThrownBy(() -> assertThatPlan(oneDay).write(table).target())
                .hasMessageContaining("it drops whole files");
        assertThatThrownBy(() -> assertThatPlan(byHand).write(table).mergeJoin())
                .hasMessageContaining("it is no MERGE");
        assertThat(PlanDiff.between(oneDay, Plans.ofSql(spark, "DELETE FROM " + table))
                        .regressions())
                .extracting(Change::kind)
                .containsExactly(ChangeKind.REPLACED_ROWS);
    }

    @Test
    void deltaTableGivesThePlanOfTheSql(SparkSession spark) {
        Object table = Reflect.call(Reflect.scalaObject("io.delta.tables.DeltaTable"), "forName", spark, "parcels");
        List<Plan> plans = Plans.dryRun(spark, () -> {
            Object merge = Reflect.call(
                    Reflect.call(table, "as", "t"),
                    "merge",
                    broadcast(spark.table("news")).as("s"),
                    "t.id = s.id " + LAST_DAY);
            merge = Reflect.call(Reflect.call(merge, "whenMatched"), "updateAll");
            Reflect.run(Reflect.call(Reflect.call(merge, "whenNotMatched"), "insertAll"), "execute");
            Reflect.run(table, "updateExpr", "day > '2025-03-03'", Map.of("n", "n + 1"));
        });

        assertThat(plans)
                .extracting(Plan::outline)
                .containsExactly(
                        Plans.ofSql(spark, MERGE.formatted("parcels", LAST_DAY + UPSERT))
                                .outline(),
                        Plans.ofSql(spark, "UPDATE parcels SET n = n + 1 WHERE day > '2025-03-03'")
                                .outline());
        assertThatJob(plans).compliesWith(PlanRules.recommended());
    }

    @Test
    void aMergeMayMakeUpKeysAndAddColumns(SparkSession spark) {
        spark.conf().set("spark.databricks.delta.schema.autoMerge.enabled", "true");
        Plan evolving = Plans.ofSql(
                spark,
                "MERGE INTO parcels t USING (SELECT *, 'x' AS note FROM news) s ON t.id = s.id " + LAST_DAY + UPSERT);
        Plan random = Plans.ofSql(
                spark, MERGE.formatted("parcels", LAST_DAY + "WHEN MATCHED THEN UPDATE SET n = hash(uuid())"));

        assertThatJob(List.of(evolving, random)).compliesWith(PlanRules.all());
    }

    @Test
    void anOverwriteReplacesWhatItIsSaidTo(SparkSession spark, @TempDir Path folder) {
        String path = folder.resolve("days").toString();
        Dataset<Row> news = spark.table("news");
        Dataset<Row> fourDays = spark.sql(FOUR_DAYS.substring(" AS ".length()));
        fourDays.write().format("delta").partitionBy("day").save(path);
        Supplier<DataFrameWriter<Row>> overwrite =
                () -> news.write().format("delta").mode("overwrite");
        Dataset<Row> days = spark.read().format("delta").load(path);

        assertReplaces(
                Extent.WRITTEN_PARTITIONS,
                days,
                4,
                () -> overwrite
                        .get()
                        .option("partitionOverwriteMode", "dynamic")
                        .save(path));
        assertReplaces(
                Extent.MATCHING_ROWS,
                days,
                3,
                () -> overwrite
                        .get()
                        .option("REPLACEWHERE", "day >= '2025-03-03'")
                        .save(path));
        assertReplaces(Extent.WHOLE_TABLE, days, 1, () -> overwrite.get().save(path));
        assertThat(Plans.dryRun(spark, () -> {
                    overwrite
                            .get()
                            .option("replaceWhere", "day >= '2025-03-04'")
                            .saveAsTable("parcels");
                    overwrite.get().option("replaceWhere", "1 = 1").saveAsTable("parcels");
                    overwrite.get().option("partitionOverwriteMode", "dynamic").saveAsTable("parcels");
                    news.writeTo("parcels").overwritePartitions();
                    news.writeTo("lake.db.copied").overwritePartitions();
                    news.writeTo("lake.db.copied").overwrite(col("day").geq("2025-03-04"));
                    spark.sql("INSERT OVERWRITE lake.db.copied SELECT * FROM news");
                }))
                .allSatisfy(plan -> assertThat(
                                write(plan).table().partitionColumns().value())
                        .containsExactly("day"))
                .extracting(plan -> write(plan).replaced().value().extent())
                .containsExactly(
                        Extent.MATCHING_ROWS,
                        Extent.WHOLE_TABLE,
                        Extent.WRITTEN_PARTITIONS,
                        Extent.WRITTEN_PARTITIONS,
                        Extent.WRITTEN_PARTITIONS,
                        Extent.MATCHING_ROWS,
                        Extent.WHOLE_TABLE);
    }

    private static void assertReplaces(Extent extent, Dataset<Row> table, int rowsAfter, Plans.Job overwrite) {
        Write write = write(Plans.capture(table.sparkSession(), overwrite).get(0));

        assertThat(write.replaced().value().extent()).isEqualTo(extent);
        assertThat(write.table().partitionColumns().value()).containsExactly("day");
        assertThat(table.select("id").collectAsList()).hasSize(rowsAfter);
    }

    private static Write write(Plan plan) {
        return (Write) plan.root();
    }
}
