package dev.planunit.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.planunit.internal.sql.DdlStatement.Kind;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortableDdlTest {
    private static PortableDdl read(String sql) {
        return new PortableDdl(SqlScript.split(sql).get(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            (a INT PRIMARY KEY RELY, b INT CONSTRAINT f REFERENCES s.t (x))  | (a INT, b INT)
            (a INT NOT NULL DISABLE, CHECK (a IN (1, 2)), UNIQUE (a) DISABLE) | (a INT NOT NULL)
            (`primary key` INT COMMENT 'CLUSTER BY (a)', check INT)           | =
            (mask STRING, a STRUCT<mask: INT, b: DECIMAL(9,2)>, collation STRING) | =
            (a STRUCT<mask INT, x INT>, b INT, mask INT) COMMENT 'x'           | =
            (a STRING COLLATE UTF8_LCASE) DEFAULT COLLATION UTF8_BINARY       | (a STRING COLLATE UTF8_LCASE)
            (a struct<$id:int,b:map<string,int>>)                             | (a struct<`$id`:int,b:map<string,int>>)
            (a INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE | =
            (a INT) ROW FORMAT DELIMITED NULL DEFINED AS '' LINES TERMINATED BY 'x' STORED AS ORC | (a INT) STORED AS ORC
            (a INT) ROW FORMAT SERDE 'x.ParquetHiveSerDe' STORED AS PARQUET   | (a INT) ROW FORMAT SERDE 'x.ParquetHiveSerDe'
            (a INT) PARTITIONED BY SPEC (bucket(4, a)) STORED BY ICEBERG STORED AS ORC | (a INT) PARTITIONED BY (bucket(4, a)) USING iceberg
            (a INT) TBLPROPERTIES ('table_type'='iceberg', 'x'='owner')       | (a INT) TBLPROPERTIES ('printed.table_type'='iceberg', 'x'='owner')
            (a INT) USING parquet CLUSTERED BY (a) SORTED BY (a DESC) INTO 2 BUCKETS | =
            """)
    void dropsOnlyWhatNoPlanDependsOn(String written, String portable) {
        assertThat(read("CREATE TABLE t " + written).statement().text())
                .isEqualToIgnoringWhitespace("CREATE TABLE t " + (portable.equals("=") ? written : portable));
    }

    @Test
    void handsOnClusteringAndGeneratedColumnsAndKeepsTheLines() {
        PortableDdl ddl = read("""
                CREATE TABLE t (ts TIMESTAMP, s STRUCT<a INT, b INT>,
                  `the day` DECIMAL(9, 0) GENERATED ALWAYS AS (date_format(ts,
                    'yyyy)')) COMMENT 'x')
                USING delta CLUSTER BY (`the day`, s.a)""");

        assertThat(ddl.generated()).containsOnlyKeys("the day");
        assertThat(ddl.generated().get("the day")).isEqualToIgnoringWhitespace("date_format(ts, 'yyyy)')");
        assertThat(ddl.clusterColumns()).contains(List.of("the day", "s.a"));
        assertThat(ddl.statement().lineOf("USING")).isEqualTo(4);
    }

    @Test
    void aTableOfThousandsOfColumnsFitsTheStack() {
        String columns = IntStream.range(0, 5000)
                .mapToObj(i -> "`c" + i + "` decimal(9,2) COMMENT 'it\\'s'")
                .collect(Collectors.joining(",\n"));
        String sql = "CREATE TABLE t (" + columns + ") TBLPROPERTIES ('a' = '" + "\\\"x".repeat(20_000) + "')";

        assertThat(DdlStatement.of(DdlStatement.split(sql).get(0)).kind()).isEqualTo(Kind.TABLE);
        assertThat(read(sql).statement().text()).isEqualTo(sql);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            create external table if not exists `a.b`(x int)           | TABLE
            CREATE TABLE a.b(x INT GENERATED ALWAYS AS (values_of(y))) | TABLE
            CREATE TABLE a.b USING delta AS (SELECT 1)                 | COPY
            CREATE TABLE a.b LIKE c                                    | COPY
            ALTER TABLE a.b ADD PARTITION (d = 1)                      | UPKEEP
            ALTER TABLE a.b ADD PARTITION FIELD days(ts)               | ALTERATION
            ALTER TABLE a.b ADD COLUMNS(c INT)                         | AMENDMENT
            use a.b                                                    | USE
            """)
    void tellsWhatAStatementIsFor(String sql, Kind kind) {
        DdlStatement statement = DdlStatement.of(DdlStatement.split(sql).get(0));

        assertThat(statement.kind()).isEqualTo(kind);
        assertThat(statement.name()).containsExactly("a", "b");
    }
}
