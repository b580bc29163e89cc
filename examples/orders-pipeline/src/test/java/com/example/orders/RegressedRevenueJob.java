package com.example.orders;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.to_date;

import java.time.LocalDate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** {@link RevenueJob} after an edit that returns the same rows: it picks the week by the order's timestamp. */
final class RegressedRevenueJob {
    private RegressedRevenueJob() {}

    static Dataset<Row> weekly(SparkSession spark, LocalDate monday) {
        return spark.table("orders")
                .where(to_date(col("ordered_at")).between(monday, monday.plusDays(6)))
                .join(spark.table("customers"), col("customer_id").equalTo(col("id")))
                .groupBy("segment")
                .agg(sum("amount").as("revenue"));
    }
}
