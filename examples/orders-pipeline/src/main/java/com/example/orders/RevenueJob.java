package com.example.orders;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;

import java.time.LocalDate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Revenue by customer segment. */
public final class RevenueJob {
    private RevenueJob() {}

    public static Dataset<Row> weekly(SparkSession spark, LocalDate monday) {
        return spark.table("orders")
                .where(col("event_date").between(monday, monday.plusDays(6)))
                .join(spark.table("customers"), col("customer_id").equalTo(col("id")))
                .groupBy("segment")
                .agg(sum("amount").as("revenue"));
    }
}
