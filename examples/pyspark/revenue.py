"""A PySpark job that knows nothing of PlanUnit. With --udf it is the regressed version."""

import os
import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as F


def by_country(orders, upper=F.upper):
    return (
        orders.where("event_date = DATE '2025-03-03'")
        .groupBy(upper("country").alias("country"))
        .agg(F.sum("amount").alias("revenue"))
    )


def main():
    spark = SparkSession.builder.appName("revenue").getOrCreate()
    spark.range(4).selectExpr(
        "id AS amount", "'de' AS country", "date_add(DATE '2025-03-02', int(id % 2)) AS event_date"
    ).write.mode("overwrite").partitionBy("event_date").parquet("target/data/orders")

    upper = F.udf(lambda text: text.upper()) if "--udf" in sys.argv else F.upper
    revenue = by_country(spark.read.parquet("target/data/orders"), upper)
    revenue.write.mode("overwrite").option("path", os.path.abspath("target/data/revenue")).saveAsTable("revenue")


if __name__ == "__main__":
    main()
