package dev.planunit.internal.spark.table;

import dev.planunit.internal.data.Bounds;
import dev.planunit.internal.data.SqlType;
import dev.planunit.internal.spark.compat.Scala;
import dev.planunit.internal.spark.hooks.Call;
import java.util.Map;
import org.apache.spark.sql.catalyst.catalog.CatalogColumnStat;
import org.apache.spark.sql.catalyst.plans.logical.ColumnStat;
import org.apache.spark.sql.catalyst.plans.logical.Histogram;
import org.apache.spark.sql.types.DataType;
import scala.Option;
import scala.math.BigInt;

/**
 * Statistics on a number, date or timestamp whose minimum and maximum were left out.
 *
 * <p>Spark takes missing bounds for a column of nulls, so it expects no rows from {@code =}, {@code IN} or a join, and
 * broadcasts the largest table. With the widest bounds it expects next to none from {@code BETWEEN}. So the estimators
 * that only test for overlap get the widest bounds, and those that first ask whether there are any are told no.
 */
final class UnboundedColumn extends CatalogColumnStat {
    private static final long serialVersionUID = 1;

    UnboundedColumn(Option<BigInt> distinct, Option<BigInt> nulls, Option<Object> avgLen, Option<Object> maxLen) {
        super(distinct, Option.empty(), Option.empty(), nulls, avgLen, maxLen, Option.empty(), VERSION());
    }

    @Override
    public ColumnStat toPlanStat(String name, DataType type) {
        Bounds bounds = Bounds.widest(SqlType.of(type.typeName()));
        return new Estimate(new CatalogColumnStat(
                        distinctCount(),
                        Option.apply(TableStatistics.text(bounds.min())),
                        Option.apply(TableStatistics.text(bounds.max())),
                        nullCount(),
                        avgLen(),
                        maxLen(),
                        histogram(),
                        version())
                .toPlanStat(name, type));
    }

    /** Hive's metastore would hand back plain statistics, so it gets none. */
    @Override
    public scala.collection.immutable.Map<String, String> toMap(String name) {
        return Scala.map(Map.<String, String>of());
    }

    /** Stays what it is through the copies that filters, joins and partition pruning make. */
    private static final class Estimate extends ColumnStat {
        private static final long serialVersionUID = 1;

        Estimate(ColumnStat of) {
            super(
                    of.distinctCount(),
                    of.min(),
                    of.max(),
                    of.nullCount(),
                    of.avgLen(),
                    of.maxLen(),
                    of.histogram(),
                    of.version());
        }

        /** A union builds new statistics. Told no, it would leave out the bounds, and the column would look empty. */
        @Override
        public boolean hasMinMaxStats() {
            return Call.UNION_ESTIMATE.isRunning();
        }

        @Override
        public ColumnStat copy(
                Option<BigInt> distinct,
                Option<Object> min,
                Option<Object> max,
                Option<BigInt> nulls,
                Option<Object> avgLen,
                Option<Object> maxLen,
                Option<Histogram> histogram,
                int version) {
            return new Estimate(super.copy(distinct, min, max, nulls, avgLen, maxLen, histogram, version));
        }

        @Override
        public CatalogColumnStat toCatalogColumnStat(String name, DataType type) {
            return new UnboundedColumn(distinctCount(), nullCount(), avgLen(), maxLen());
        }
    }
}
