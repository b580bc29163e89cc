package dev.planunit.internal.read;

import static dev.planunit.PlanAssertions.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.planunit.Plans;
import dev.planunit.assertion.Operation;
import dev.planunit.internal.spark.compat.SparkClasses;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Exchange;
import dev.planunit.plan.ExchangeKind;
import dev.planunit.plan.Plan;
import dev.planunit.plan.UnknownOperator;
import java.lang.reflect.Modifier;
import java.util.List;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.V2CommandExec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("quick")
class OperatorCatalogTest {
    private static final String SCAN =
            "FileScan parquet default.orders[id#1L] Batched: true, DataFilters: [], Format: Parquet, PartitionFilters: [], PushedFilters: [], ReadSchema: struct<id:bigint>";

    @ParameterizedTest
    @CsvSource(textBlock = """
            SortMergeJoin,             SPARK,  JOIN
            PhotonSortMergeJoin,       PHOTON, JOIN
            PhotonShuffleExchangeSink, PHOTON, EXCHANGE
            ShuffleExchangeSink,       SPARK,  UNKNOWN
            PhotonTrace,               PHOTON, UNKNOWN
            HiveTableScan,             SPARK,  SCAN""")
    void anEngineHasSparksOperatorsUnderItsPrefixAndSomeOfItsOwn(String name, Engine engine, OperatorKind kind) {
        OperatorType type = OperatorCatalog.ofName(name);

        assertThat(type.engine()).isEqualTo(engine);
        assertThat(type.kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"FastTopN, TOP_N", "FastTakeOrderedAndProject, TOP_N", "GpuObjectAgg, SORT_AGGREGATE"})
    void anUnknownOperatorMayBeWhatItsNameSuggests(String name, Operation operation) {
        assertThatThrownBy(() -> assertThatPlan(aboveAScan(name)).hasNoOperation(operation))
                .hasMessageContaining("does not know the operator " + name);
        assertThatPlan(aboveAScan("FastBatches")).hasNoOperation(operation);
    }

    @ParameterizedTest
    @CsvSource({
        "hashpartitioning, HashPartitioning",
        "nullawarehashpartitioning, HashPartitioning",
        "rangepartitioning, RangePartitioning"
    })
    void aKnownPartitioningGivesItsKind(String partitioning, ExchangeKind kind) {
        Plan plan = aboveAScan("Exchange " + partitioning + "(id#1L, 8), ENSURE_REQUIREMENTS, [plan_id=1]");

        assertThat(plan.nodes(Exchange.class)).extracting(Exchange::kind).containsExactly(kind);
    }

    @Test
    void anUnknownPartitioningIsNotTakenForAHash() {
        Plan plan = aboveAScan("Exchange zorderpartitioning(id#1L, 8), ENSURE_REQUIREMENTS, [plan_id=1]");

        assertThat(plan.root()).isInstanceOf(UnknownOperator.class);
        assertThatThrownBy(() -> assertThatPlan(plan).hasNoExchange(ExchangeKind.RangePartitioning))
                .hasMessageContaining("does not know the operator Exchange");
    }

    @Test
    void aCheckOnADeclinedOperatorGivesTheReason() {
        assertThatThrownBy(() -> assertThatPlan(Plans.parse("== Physical Plan ==\nPythonWorkerLogs [message#1]\n"))
                        .hasNoShuffle())
                .hasMessageContaining("PythonWorkerLogs, which reads the logs of Python workers");
    }

    /** A new Spark line fails here with the operators that it added. */
    @Test
    @Tag("spark")
    @Tag("every-line")
    void sparksOwnOperatorsAreListedOrDeclinedWithAReason() {
        List<OperatorType> operators = SparkClasses.ofExecution()
                .filter(type -> SparkPlan.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()))
                .filter(type -> !V2CommandExec.class.isAssignableFrom(type))
                .map(OperatorCatalog::ofClass)
                .toList();

        assertThat(operators).hasSizeGreaterThan(70);
        assertThat(operators)
                .filteredOn(type -> type.is(OperatorKind.UNKNOWN))
                .extracting(OperatorType::name)
                .allSatisfy(name ->
                        assertThat(OperatorCatalog.whyDeclined(name)).as(name).isPresent());
    }

    private static Plan aboveAScan(String operator) {
        return Plans.parse("== Physical Plan ==\n" + operator + "\n+- " + SCAN + "\n");
    }
}
