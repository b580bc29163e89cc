package dev.planunit.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;

class TableClausesTest {
    private static final TableClauses CLAUSES = new TableClauses("""
            CREATE TABLE IF NOT EXISTS a.`b c` (
              `it``s` MAP<STRING, STRUCT<x: INT, y: INT>> COMMENT 'no, LOCATION "column"',
              n DECIMAL(9, 2) CHECK (n < 3), location STRING, CONSTRAINT k PRIMARY KEY (n))
            partitioned by (day DATE)
            OPTIONS (PATH 's3a://one', fs.read-ahead = 4)
            LOCATION "s3a://two"
            tblproperties ('a,b' = 'it\\'s (', 'path' = 'no location')""");

    @Test
    void columnsEndAtCommasOutsideTypesStringsAndParentheses() {
        assertThat(CLAUSES.columns())
                .map(TableClauses.ColumnDefinition::name)
                .containsExactly("it`s", "n", "location", "day");
    }

    @Test
    void aNameOrADefaultIsNotTakenForAClause() {
        TableClauses clauses = new TableClauses("""
                CREATE TABLE options (path STRING COMMENT 'see: docs', a INT DEFAULT 1 << 2, primary DATE, foreign INT,
                  constraint INT NOT NULL, PRIMARY KEY (a), CONSTRAINT c CHECK (a > 1))""");

        assertThat(clauses.columns())
                .map(TableClauses.ColumnDefinition::name)
                .containsExactly("path", "a", "primary", "foreign", "constraint");
        assertThat(clauses.locations()).isEmpty();
    }

    @Test
    void propertiesHaveQuotedOrDottedKeysAndMayLackTheEqualsSign() {
        assertThat(CLAUSES.properties())
                .map(TableClauses.Property::isOption, TableClauses.Property::key, TableClauses.Property::value)
                .containsExactly(
                        tuple(true, "PATH", "s3a://one"),
                        tuple(true, "fs.read-ahead", "4"),
                        tuple(false, "a,b", "it\\'s ("),
                        tuple(false, "path", "no location"));
    }

    @Test
    void locationsComeFromThePathOptionAndTheClauseAlone() {
        assertThat(CLAUSES.locations()).containsExactly("s3a://one", "s3a://two");
    }
}
