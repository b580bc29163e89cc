package dev.planunit.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.planunit.internal.sql.SqlScript.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlScriptTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "x ';'",
                "x \";\"",
                "x `;\\`",
                "x 'a\\';'",
                "x r'\\'",
                "x or'\\';'",
                "x /* ; /* ; */ ' */ y",
                "x -- it's;\ny",
                "x '--' '/*'"
            })
    void aSemicolonInQuotesOrCommentsEndsNothing(String statement) {
        assertThat(SqlScript.split(statement + ";next"))
                .extracting(Statement::text)
                .containsExactly(statement, "next");
    }

    @Test
    void statementsStartAtTheirFirstWord() {
        assertThat(SqlScript.split("-- head\n\n;; a;\n/* two\nlines */ b\n; -- tail"))
                .extracting(Statement::text, Statement::line)
                .containsExactly(tuple("a", 3), tuple("b\n", 5));
    }

    @Test
    void whatIsNeverClosedIsLeftForTheParserToReport() {
        assertThat(SqlScript.split("a; /* b; c")).extracting(Statement::text).containsExactly("a", "/* b; c");
        assertThat(SqlScript.split("a 'b; c\\")).extracting(Statement::text).containsExactly("a 'b; c\\");
    }

    @Test
    void findsWholeWordsOutsideComments() {
        Statement statement = SqlScript.split("\na -- key.id\nkey.ids\nKEY.ID").get(0);

        assertThat(statement.lineOf("key.id")).isEqualTo(4);
        assertThat(statement.lineOf("absent")).isEqualTo(2);
    }
}
