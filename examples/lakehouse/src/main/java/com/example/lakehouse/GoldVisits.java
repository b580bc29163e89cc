package com.example.lakehouse;

import java.time.LocalDate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;

/** Counts two days' clicks by country. Both tables are partitioned by day and session, so their join needs no shuffle. */
public class GoldVisits implements DailyJob {
    @Override
    public void run(SparkSession spark, LocalDate day) throws NoSuchTableException {
        spark.conf().set("spark.sql.iceberg.planning.preserve-data-grouping", true);
        spark.conf().set("spark.sql.sources.v2.bucketing.enabled", true);
        spark.conf().set("spark.sql.sources.v2.bucketing.pushPartValues.enabled", true);

        spark.sql("""
                        SELECT day, country, count(*) AS clicks
                        FROM lake.web.clicks JOIN lake.web.sessions USING (session_id, day)
                        WHERE day BETWEEN '%s' AND '%s'
                        GROUP BY day, country
                        """.formatted(day.minusDays(1), day))
                .writeTo("lake.web.visits")
                .overwritePartitions();
    }
}
