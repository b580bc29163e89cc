package dev.planunit.internal.spark.session;

import dev.planunit.internal.spark.compat.Reflect;
import dev.planunit.internal.spark.compat.StatementView;
import dev.planunit.internal.spark.hooks.ParsedNames;
import dev.planunit.internal.spark.hooks.Patches;
import dev.planunit.internal.sql.DdlWriter;
import dev.planunit.internal.sql.SqlScript;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.jspecify.annotations.Nullable;

/**
 * Leads the names in a catalog that the session lacks to the session catalog. A catalog plugin could not stand in: Spark
 * plans its tables as those of a connector, with other scans and writes than files and Delta have.
 */
public final class StandInParser implements InvocationHandler {
    private static final Pattern USE = Pattern.compile(
            "(?is)\\s*(?:USE\\s+(?:CATALOG|SCHEMA|DATABASE)|SET\\s+CATALOG)\\s+(?:'([^']+)'|([\\w.`-]+))[\\s;]*");
    private static final Pattern NAME = Pattern.compile(SqlScript.NAME);

    private final ParserInterface parser;
    private final StandInCatalogs catalogs;

    private StandInParser(SparkSession spark, ParserInterface parser) {
        this.parser = parser;
        catalogs = new StandInCatalogs(spark);
    }

    /** It changes no name until a database stands in for another catalog's, and is removed when the session ends. */
    public static void install(SparkSession spark) {
        if (of(spark.sessionState().sqlParser()).isEmpty()) {
            CatalogSettings.atEnd(spark.sharedState(), Patches.parser(spark, StandInParser::wrap));
        }
    }

    /** The session's parser, which leaves names as they are written. */
    public static ParserInterface original(SparkSession spark) {
        ParserInterface parser = spark.sessionState().sqlParser();
        return of(parser).map(wrapper -> wrapper.parser).orElse(parser);
    }

    static void copy(SparkSession from, SparkSession to) {
        if (of(from.sessionState().sqlParser()).isPresent()) {
            install(to);
        }
    }

    private static Optional<StandInParser> of(ParserInterface parser) {
        return Proxy.isProxyClass(parser.getClass()) && Proxy.getInvocationHandler(parser) instanceof StandInParser ours
                ? Optional.of(ours)
                : Optional.empty();
    }

    /** A proxy, since the interface differs between Spark and Scala versions. */
    private static ParserInterface wrap(SparkSession spark, ParserInterface parser) {
        return (ParserInterface) Proxy.newProxyInstance(
                ParserInterface.class.getClassLoader(),
                new Class<?>[] {ParserInterface.class},
                new StandInParser(spark, parser));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) {
        if (arguments == null || !(arguments[0] instanceof String text)) {
            return Reflect.invoke(method, parser, arguments == null ? new Object[0] : arguments);
        } else if (method.getName().matches("parse(Multipart|Table|TemporalTable)Identifier")) {
            return Reflect.invoke(method, parser, renamed(text));
        }
        Matcher use = USE.matcher(text);
        Object[] passed = arguments.clone();
        if (use.matches()) {
            // Spark would look for a plugin. It does not know Databricks' USE CATALOG at all.
            passed[0] = "USE " + (use.group(1) == null ? use.group(2) : "`" + use.group(1) + "`");
        }
        Object parsed = Reflect.invoke(method, parser, passed);
        return parsed instanceof TreeNode ? ParsedNames.rename(parsed, catalogs) : parsed;
    }

    private String renamed(String text) {
        if (!NAME.matcher(text).matches()) {
            return text;
        }
        List<String> written = StatementView.PARSE_NAME.of(parser, text);
        List<String> name = catalogs.tableOrNamespace(written);
        return name.equals(written) ? text : name.stream().map(DdlWriter::quote).collect(Collectors.joining("."));
    }
}
