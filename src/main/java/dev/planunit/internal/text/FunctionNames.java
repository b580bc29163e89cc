package dev.planunit.internal.text;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One name for each function, however a Spark line implements it and whether it is read from objects or text. */
public final class FunctionNames {
    private static final Pattern WORD_START = Pattern.compile("(?<=[a-z\\d])(?=[A-Z])");
    private static final Map<String, String> SQL_NAMES = Map.of(
            "casewhen", "case",
            "read_side_padding", "char_padding",
            "structs_to_json", "to_json",
            "json_to_structs", "from_json",
            "namedlambdavariable", "element",
            "substr", "substring",
            "lcase", "lower",
            "ucase", "upper");
    private static final Set<String> TRANSPARENT = Set.of(
            "knownfloatingpointnormalized",
            "normalizenanandzero",
            "knownnotnull",
            "knownnullable",
            "knownnotcontainsnull",
            "checkoverflow",
            "checkoverflowintableinsert",
            "unscaledvalue",
            "makedecimal",
            "assertnotnull",
            "empty2null",
            "lambdafunction",
            "promote_precision");

    private FunctionNames() {}

    public static String canonical(String name) {
        return SQL_NAMES.getOrDefault(name, name);
    }

    /**
     * Whether the function, by its lower-case name, only marks or guards its first argument. Such wrappers come and go
     * between Spark lines.
     */
    public static boolean isTransparent(String name) {
        return TRANSPARENT.contains(name);
    }

    /** The function behind the name of a method, or of an evaluator class of Spark 4. */
    public static String ofJavaName(String name) {
        String words = name.replace("Evaluator", "").replace("XPath", "Xpath");
        return WORD_START.matcher(words).replaceAll("_").toLowerCase(Locale.ROOT);
    }
}
