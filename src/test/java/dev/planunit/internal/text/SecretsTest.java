package dev.planunit.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://app:s3cret@db/shop                 | jdbc:postgresql://db/shop
            s3a://AKIA:s3/cr+et@lake/orders                      | s3a://lake/orders
            https://app:p@ss@host/x                              | https://host/x
            jdbc:mysql://db/shop?user=app&password=s3cret&ssl=1  | jdbc:mysql://db/shop?user=app&password=***&ssl=1
            jdbc:sqlserver://db;PWD={s3;cret};a=b                | jdbc:sqlserver://db;PWD=***;a=b
            jdbc:oracle:thin:app/s3cret@db:1521                  | jdbc:oracle:thin:@db:1521
            wasbs://data@account.blob/x?sv=1&sig=abc%3D          | wasbs://data@account.blob/x?sv=1&sig=***
            Map(fs.s3a.secret.key -> s3cret )                    | Map(fs.s3a.secret.key -> *** )
            abfss://data@account.dfs.core.windows.net/orders     | abfss://data@account.dfs.core.windows.net/orders
            hdfs://namenode:8020/orders                          | hdfs://namenode:8020/orders""")
    void removesCredentialsAndNothingElse(String text, String redacted) {
        assertThat(Secrets.redact(text)).isEqualTo(redacted);
    }
}
