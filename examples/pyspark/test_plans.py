"""PlanUnit's assertions, called from Python."""

import os
import unittest

from py4j.protocol import Py4JJavaError
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from revenue import by_country

JARS = os.pathsep.join(f"target/jars/{name}.jar" for name in ("planunit", "assertj-core", "opentest4j"))

spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.driver.extraClassPath", JARS)
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.sql.warehouse.dir", "target/warehouse")
    .getOrCreate()
)
planunit = spark._jvm.dev.planunit
planunit.table.Tables.of(spark._jsparkSession).loadSql(
    """
    CREATE TABLE orders (amount BIGINT, country STRING, event_date DATE)
    USING parquet PARTITIONED BY (event_date)
    TBLPROPERTIES ('planunit.size' = '700 GB', 'planunit.partitions.event_date' = '2025-01-01..2025-12-31')
"""
)
orders = spark.table("orders")


def assert_that_plan(df):
    return planunit.PlanAssertions.assertThatPlan(df._jdf)


class RevenueTest(unittest.TestCase):
    def test_reads_one_day_and_shuffles_once(self):
        plan = assert_that_plan(by_country(orders))
        plan.hasShuffleCount(1).scan("orders").hasPartitionFilter("event_date")
        plan.compliesWith(planunit.rule.PlanRules.recommended())

    def test_a_python_udf_breaks_a_rule(self):
        regressed = by_country(orders, F.udf(lambda text: text.upper()))
        with self.assertRaisesRegex(Py4JJavaError, "python-udf"):
            assert_that_plan(regressed).compliesWith(planunit.rule.PlanRules.all())


class PythonCodeTest(unittest.TestCase):
    def assert_code(self, df, kind):
        nodes = planunit.Plans.of(df._jdf).nodes(planunit.plan.OpaqueCode._java_lang_class)
        self.assertEqual([node.kind().name() for node in nodes], [kind])

    def test_python_udf(self):
        self.assert_code(orders.select(F.udf(lambda text: text.upper())("country")), "PYTHON_UDF")

    def test_pandas_udf(self):
        upper = F.pandas_udf(lambda texts: texts.str.upper(), "string")
        self.assert_code(orders.select(upper("country")), "PANDAS_UDF")

    def test_map_in_pandas(self):
        self.assert_code(orders.mapInPandas(lambda batches: batches, orders.schema), "PANDAS_MAP")

    def test_apply_in_pandas(self):
        self.assert_code(orders.groupBy("country").applyInPandas(lambda group: group, orders.schema), "PANDAS_GROUPS")
