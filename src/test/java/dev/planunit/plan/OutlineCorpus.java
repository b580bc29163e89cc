package dev.planunit.plan;

import dev.planunit.PlanSessions;
import dev.planunit.Plans;
import dev.planunit.internal.outline.fromplan.Outliner;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.testing.Cases;
import dev.planunit.testing.Tpcds;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** The TPC-DS queries and the cases, by the file that holds each outline. */
public final class OutlineCorpus {
    private OutlineCorpus() {}

    /** Writes all outlines to a folder, planning the queries from last to first. */
    public static void main(String[] arguments) {
        Map<String, Supplier<Plan>> queries = tpcds(false);
        queries.putAll(cases());
        List<String> files = new ArrayList<>(queries.keySet());
        Collections.reverse(files);
        files.forEach(file -> TextFiles.write(
                Path.of(arguments[0], file), outline(queries.get(file).get())));
        System.exit(0);
    }

    /** An outline records the machine's date, which differs between time zones for a part of each day, so it is fixed here. */
    static String outline(Plan plan) {
        return Outliner.on(LocalDate.of(2026, 6, 1), plan).toString();
    }

    static Map<String, Supplier<Plan>> tpcds(boolean adaptive) {
        SparkSession spark = PlanSessions.create();
        Tpcds.declareTables(spark);
        Tpcds.applySettings(spark);
        spark.conf().set("spark.sql.adaptive.enabled", adaptive);
        Map<String, Supplier<Plan>> queries = new LinkedHashMap<>();
        for (String name : Tpcds.queryNames()) {
            queries.put("tpcds/" + name + ".plan", () -> Plans.ofSql(spark, Tpcds.query(name)));
        }
        return queries;
    }

    static Map<String, Supplier<Plan>> cases() {
        List<Cases.Query> all = new ArrayList<>(Cases.lookAlikes());
        Cases.pairs().forEach(pair -> all.addAll(List.of(pair.good(), pair.bad())));
        Map<String, Supplier<Plan>> queries = new LinkedHashMap<>();
        all.forEach(query -> queries.put("cases/" + query.id() + ".plan", query::plan));
        return queries;
    }
}
