package dev.planunit.internal.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.table.Tables;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The estimate of a column refuses impossible figures, so no query or declaration that Spark takes may lead to one. */
class ExtremeValuesTest extends OnDeclaredTables {
    private static final List<String> USES = List.of(
            "SELECT v, count(*), collect_set(v) FROM t GROUP BY ROLLUP(v)",
            "SELECT DISTINCT a.v, b.w FROM t a LEFT JOIN t b ON a.v <=> b.v AND a.w = b.w",
            "SELECT DISTINCT a.w FROM t a JOIN (SELECT DISTINCT v FROM t) b ON a.v = b.v",
            "SELECT DISTINCT v FROM (SELECT v, rank() OVER (PARTITION BY v ORDER BY w) r FROM t) WHERE r < 2 OR v IS NULL",
            "SELECT v FROM t WHERE v >= (SELECT max(v) FROM t) UNION SELECT v FROM t WHERE v IS NULL ORDER BY 1");

    @BeforeAll
    static void declareExtremes(Tables tables) {
        tables.loadSql("""
                CREATE TABLE extremes (nothing INT, blank STRING, one BIGINT, huge DOUBLE, hollow STRUCT<a: CHAR(0), b: CHAR(0)>, at TIMESTAMP)
                USING parquet TBLPROPERTIES ('planunit.size' = '1 GB', 'planunit.rows' = '1000000',
                  'planunit.column.nothing' = 'distinctCount=0, nullCount=1000000',
                  'planunit.column.blank' = 'distinctCount=1, avgLen=0, size=0',
                  'planunit.column.one' = 'min=7, max=7, size=1',
                  'planunit.column.huge' = 'min=-1.7e308, max=1.7e308',
                  'planunit.column.at' = 'min=2025-01-01, max=2025-01-01');
                CREATE TABLE rowless (id INT, s STRING) USING parquet TBLPROPERTIES ('planunit.size' = '1 MB', 'planunit.rows' = '0');
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rpad(status, -1, 'x') FROM orders",
                "substring(note, 1, 0) FROM orders",
                "repeat(status, -2) FROM orders",
                "date_format(ordered_at, '') FROM orders",
                "explode(array_repeat(status, -1)) FROM orders",
                "explode(sequence(int(amount), 5, 0)) FROM orders",
                "explode(sequence(day, DATE '2026-01-01', INTERVAL 1 MONTH)) FROM orders",
                "int(amount) DIV 0 FROM orders",
                "int(amount / 0.0D * double('inf')) FROM orders",
                "order_id % 0 FROM orders",
                "floor(amount + double('NaN')) FROM orders",
                "CASE WHEN amount > 1 THEN NULL WHEN amount > 2 THEN coupon END FROM orders",
                "xxhash64(coalesce(coupon, 'none'), if(coupon IS NULL, 'x', coupon)) FROM orders",
                "year(day) FROM orders WHERE amount > 5 AND amount < 4 OR day > '2999-01-01'",
                "to_date(ordered_at) FROM orders WHERE ordered_at BETWEEN '2030-01-02' AND '2030-01-01'",
                "coalesce(nothing, one) FROM extremes",
                "nothing FROM extremes",
                "concat(blank, blank) FROM extremes WHERE one > 7",
                "bigint(huge * huge) FROM extremes WHERE huge > 0",
                "hollow.a FROM extremes",
                "date_trunc('day', at) FROM extremes WHERE at >= '2025-01-01'",
                "s FROM rowless WHERE id IN (1, 2)"
            })
    void theWorkIsANumber(String select) {
        for (String use : USES) {
            assertThat(work("WITH t AS (SELECT v, rand(1) AS w FROM (SELECT " + select + ") AS x(v)) " + use))
                    .as(use)
                    .isFinite()
                    .isNotNegative();
        }
    }
}
