package dev.planunit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("spark")
@Tag("junit")
class SparkSettingTest {
    private static final String PARTITIONS = "spark.sql.shuffle.partitions";
    private static final String GLOBAL_DATABASE = "spark.sql.globalTempDatabase";

    @TempDir
    Path folder;

    @SparkPlanTest
    @SparkDefaults("src/test/resources/junit/spark-defaults.conf")
    @SparkSetting(key = "spark.sql.cbo.enabled", value = "true")
    static class Nightly {
        @Test
        @SparkSetting(key = "spark.sql.shuffle.partitions", value = "8")
        void plansWithFewPartitions(SparkSession spark) {
            assertThat(spark.conf().get("spark.sql.shuffle.partitions")).isEqualTo("8");
        }

        @Test
        void takesWhatShapesPlansAndNothingOfTheCluster(SparkSession spark) {
            assertThat(spark.sessionState().conf().autoBroadcastJoinThreshold()).isEqualTo(100L << 20);
            assertThat(spark.conf().get(PARTITIONS)).isEqualTo("400");
            assertThat(spark.conf().get("spark.sql.cbo.enabled")).isEqualTo("true");
            spark.sql("CREATE GLOBAL TEMP VIEW v AS SELECT 1");
            assertThat(spark.table("scratch.v").columns()).hasSize(1);

            assertThat(spark.sparkContext().master()).startsWith("local");
            assertThat(spark.conf().get("spark.master")).startsWith("local");
            assertThat(spark.conf().contains("spark.executor.memory")).isFalse();
            assertThat(spark.conf().get("spark.sql.warehouse.dir")).startsWith("file:");
        }
    }

    @Test
    void aProductionFileGivesTheSettings() {
        new Engine(folder).passes(2, Nightly.class);
    }

    @Retention(RetentionPolicy.RUNTIME)
    @SparkPlanTest
    @SparkDefaults("classpath:junit/spark-defaults.conf")
    @SparkSetting(key = "a", value = "annotation")
    @SparkSetting(key = "b", value = "annotation")
    @interface OurPlanTest {}

    @OurPlanTest
    @SparkSetting(key = "b", value = "base")
    @SparkSetting(key = "c", value = "base")
    abstract static class Base {}

    @SparkSetting(key = "c", value = "class")
    @SparkSetting(key = "d", value = "class")
    static class Layered extends Base {
        @Nested
        @SparkSetting(key = "d", value = "nested")
        @SparkSetting(key = "e", value = "nested")
        class Inner {
            @Test
            @SparkSetting(key = "e", value = "method")
            @SparkSetting(key = "spark.hadoop.f", value = "hadoop")
            void seesEachLayer(SparkSession spark) {
                assertThat(new String[] {PARTITIONS, "a", "b", "c", "d", "e"})
                        .extracting(key -> spark.conf().get(key))
                        .containsExactly("400", "annotation", "base", "class", "nested", "method");
                assertThat(spark.sessionState().newHadoopConf().get("f")).isEqualTo("hadoop");
            }
        }
    }

    @Test
    void theMostSpecificSettingWins() {
        new Engine(folder).passes(1, Layered.class);
    }

    @SparkPlanTest
    static class StaticOnAMethod {
        @BeforeAll
        static void prepare(SparkSession spark) {
            spark.sql("CREATE VIEW one AS SELECT 1");
            spark.conf().set(PARTITIONS, "5");
        }

        @Test
        @SparkSetting(key = GLOBAL_DATABASE, value = "scratch")
        void getsANewSessionWithTheClassState(SparkSession spark) {
            spark.sql("CREATE GLOBAL TEMP VIEW v AS SELECT * FROM one");
            assertThat(spark.table("scratch.v").columns()).hasSize(1);
            assertThat(spark.conf().get(PARTITIONS)).isEqualTo("5");
        }
    }

    @SparkPlanTest
    static class StaticOnAMethodOverRealData {
        @BeforeAll
        static void prepare(SparkSession spark) {
            spark.sql("CREATE TABLE real (id INT) USING csv");
        }

        @Test
        @SparkSetting(key = GLOBAL_DATABASE, value = "scratch")
        void cannotRun(SparkSession spark) {}
    }

    @SparkPlanTest
    static class StaticOnAMethodThatUsesAField {
        StaticOnAMethodThatUsesAField(SparkSession spark) {}

        @Test
        @SparkSetting(key = GLOBAL_DATABASE, value = "scratch")
        void cannotRun() {}
    }

    @Test
    void aStaticSettingOnAMethodTakesEffectOrIsRefused() {
        Engine engine = new Engine(folder);

        engine.passes(1, StaticOnAMethod.class);
        assertThat(engine.failure(StaticOnAMethodOverRealData.class))
                .hasMessageContainingAll(GLOBAL_DATABASE, "Set it on the top-level class");
        assertThat(engine.failure(StaticOnAMethodThatUsesAField.class))
                .hasMessageContainingAll(GLOBAL_DATABASE, "Give it a SparkSession parameter");
    }

    @SparkPlanTest
    static class OneBadSetting {
        @Test
        @SparkSetting(key = PARTITIONS, value = "many")
        void bad() {}

        @Test
        void good(SparkSession spark) {
            assertThat(spark.conf().get(PARTITIONS)).isEqualTo("200");
        }
    }

    @SparkPlanTest
    @SparkDefaults("classpath:no-such.conf")
    static class MissingFile {
        @Test
        void cannotRun() {}
    }

    @Test
    void aBadSettingFailsItsTestAndNamesThePlace() {
        Engine engine = new Engine(folder);

        assertThat(engine.failure(OneBadSetting.class)).hasMessageContainingAll(PARTITIONS, "bad()", "many");
        assertThat(engine.failure(MissingFile.class))
                .hasMessage("Cannot read classpath:no-such.conf: it is not on the class path");
    }

    @Test
    void anUnknownConfigurationParameterListsTheValidOnes() {
        assertThat(new Engine(folder).with("planunit.udpate", "true").failure(Nightly.class))
                .hasMessageContainingAll("'planunit.udpate'", "planunit.update, planunit.snapshots.dir");
    }
}
