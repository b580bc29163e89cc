package dev.planunit.junit;

import dev.planunit.internal.data.DateTexts;
import dev.planunit.internal.run.FileNames;
import dev.planunit.internal.text.TextFiles;
import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/** Names one invocation of a parameterized test after its arguments, so that their order makes no difference. */
final class ArgumentNames {
    /** Values that may stand in a file name. Any other could be a secret, and appears only as a digest. */
    private static final Pattern PLAIN = Pattern.compile("\\p{Alnum}{1,4}|" + DateTexts.DAY);

    private static final Pattern LABEL = Pattern.compile("[a-z][a-z_]{0,23}");

    /** The types whose text is the same in every JVM. */
    private static final List<Class<?>> VALUE_TYPES = List.of(
            CharSequence.class,
            Number.class,
            Boolean.class,
            Character.class,
            Class.class,
            TemporalAccessor.class,
            TemporalAmount.class,
            UUID.class,
            URI.class);

    /** What differs between runs: an identity hash, a lambda's class or a temporary folder. */
    private static final Pattern UNSTABLE =
            Pattern.compile("[\\w;]@\\p{XDigit}{4,8}(?![\\w.-])|\\$\\$Lambda|[/\\\\]junit-?\\d");

    private static final Pattern DEFAULT_DISPLAY_NAME = Pattern.compile("(?s)\\[\\d+] (.+)");

    /** From version 6 on, JUnit shows a text argument as a Java literal. */
    private static final boolean ESCAPES_TEXTS = !String.valueOf(
                    TempDir.class.getPackage().getImplementationVersion())
            .startsWith("5.");

    private static final Pattern QUOTED = Pattern.compile("(?<=^|, |= )([\"'])(?:(?!\\1)[^\\\\]|\\\\.)*+\\1(?=, |$)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|[\"'\\\\bfnrt])");

    /** JUnit cuts a long argument short in a display name, but not as short as this. */
    private static final int SHOWN_BY_JUNIT = 100;

    private ArgumentNames() {}

    /** Such as {@code [eu][7]}; empty if no argument has a value to name it by. */
    static String of(Parameter[] parameters, List<Object> arguments, String displayName) {
        StringBuilder name = new StringBuilder();
        String labels = shownArguments(displayName);
        boolean hasLabel = false;
        for (int i = 0; i < arguments.size(); i++) {
            Object argument = arguments.get(i);
            if (!isInjected(parameters[i])) {
                String text = text(argument);
                if (!text.isEmpty() || "".equals(argument)) {
                    name.append(part(text, argument instanceof Enum || argument instanceof Boolean));
                }
                // JUnit shows a Named argument by its label, and hands over only its payload.
                String printed = withoutQuotes(String.valueOf(argument));
                hasLabel |= text.isEmpty()
                        && !labels.contains(printed.substring(0, Math.min(printed.length(), SHOWN_BY_JUNIT)));
                labels = labels.replaceFirst("(?:^|, )" + Pattern.quote(printed) + "(?=, |$)", "");
            }
        }
        labels = labels.replaceFirst("^, ", "");
        boolean labelled =
                hasLabel && !labels.isEmpty() && !UNSTABLE.matcher(labels).find();
        return distinctFromNumbers(
                (labelled ? part(labels, LABEL.matcher(labels).matches()) : "") + name);
    }

    /** For arguments that the extension does not get to see. Empty unless JUnit's default pattern shows them. */
    static String ofDisplayName(String displayName) {
        String shown = shownArguments(displayName);
        return shown.isEmpty() || UNSTABLE.matcher(shown).find() ? "" : distinctFromNumbers(part(shown, false));
    }

    private static String shownArguments(String displayName) {
        Matcher shown = DEFAULT_DISPLAY_NAME.matcher(displayName);
        return shown.matches() ? withoutQuotes(unescaped(shown.group(1))) : "";
    }

    private static String unescaped(String shown) {
        if (!ESCAPES_TEXTS) {
            return shown;
        }
        return QUOTED.matcher(shown)
                .replaceAll(text -> Matcher.quoteReplacement(ESCAPE.matcher(text.group())
                        .replaceAll(escape -> Matcher.quoteReplacement(character(escape)))));
    }

    private static String character(MatchResult escape) {
        return escape.group(1) == null
                ? escape.group().translateEscapes()
                : Character.toString(Integer.parseInt(escape.group(1), 16));
    }

    /** Versions of JUnit differ in quotes and in the names of the parameters. */
    private static String withoutQuotes(String shown) {
        return shown.replaceAll("(?<=^|, )\\w+ ?= ?|[\"']", "");
    }

    private static boolean isInjected(Parameter parameter) {
        return parameter.isAnnotationPresent(TempDir.class)
                || Injection.isInjected(parameter)
                || Injection.isClock(parameter)
                || parameter.getType().getName().startsWith("org.junit.jupiter.api.");
    }

    /** A text that is the same in every run; empty for a lambda, a Dataset and other objects that have none. */
    private static String text(@Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof Path || value instanceof File) {
            return text(TextFiles.shown(Path.of(value.toString())).replace('\\', '/'));
        } else if (value == null || VALUE_TYPES.stream().anyMatch(type -> type.isInstance(value))) {
            return UNSTABLE.matcher(String.valueOf(value)).find() ? "" : String.valueOf(value);
        }
        List<String> parts = parts(value).map(ArgumentNames::text).collect(Collectors.toCollection(ArrayList::new));
        if (value instanceof Set || value instanceof Map) {
            // Their order differs from one JVM to the next.
            Collections.sort(parts);
        }
        boolean isEmptyContainer = parts.isEmpty() && (value instanceof Collection || value instanceof Map);
        return parts.stream().allMatch(String::isEmpty) && !isEmptyContainer ? "" : parts.toString();
    }

    private static Stream<?> parts(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream();
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream();
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return Stream.of(entry.getKey(), entry.getValue());
        } else if (value instanceof Record) {
            return Arrays.stream(value.getClass().getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .map(accessor -> ReflectionSupport.invokeMethod(accessor, value));
        }
        return IntStream.range(0, value.getClass().isArray() ? Array.getLength(value) : 0)
                .mapToObj(i -> Array.get(value, i));
    }

    private static String part(String text, boolean harmless) {
        return "[" + (harmless || PLAIN.matcher(text).matches() ? text : FileNames.digest(text)) + "]";
    }

    /** {@code [7]} is the seventh invocation, so the argument 7 is {@code [_7]}. */
    private static String distinctFromNumbers(String name) {
        return name.matches("\\[\\d+]") ? "[_" + name.substring(1) : name;
    }
}
