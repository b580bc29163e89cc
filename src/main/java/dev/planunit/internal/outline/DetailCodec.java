package dev.planunit.internal.outline;

import dev.planunit.internal.outline.Detail.Claim;
import dev.planunit.internal.outline.Detail.CostlyCall;
import dev.planunit.internal.outline.Detail.Items;
import dev.planunit.internal.outline.Detail.ScanTrait;
import dev.planunit.internal.outline.Shape.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes and reads the lines that start with {@code |}. */
public final class DetailCodec {
    private static final String MAYBE = " " + Vocabulary.UNKNOWN;
    private static final Pattern PLAIN_HINT = Pattern.compile("\\w++(\\([\\w., ?]*+\\))?");
    private static final Pattern CALL = Pattern.compile("(udf )?(.*\\))(?: x(\\d{1,9}))?");

    private DetailCodec() {}

    /** Each line as {@code label: item, item}. */
    public static List<String> lines(Details details) {
        List<String> lines = new ArrayList<>();
        details.lines()
                .forEach(
                        (detail, items) -> lines.add(Vocabulary.word(detail) + ": " + String.join(", ", print(items))));
        details.unfamiliar().forEach((label, items) -> lines.add(label + ": " + items));
        return lines;
    }

    public static List<String> print(Items items) {
        List<String> texts = new ArrayList<>();
        items.values().forEach(item -> texts.add(printItem(item)));
        if (items.unknown() || texts.isEmpty()) {
            texts.add(items.unknown() ? Vocabulary.UNKNOWN : Vocabulary.NONE);
        }
        return texts;
    }

    public static String printItem(Object item) {
        if (item instanceof Shape shape) {
            return ShapeCodec.print(shape);
        } else if (item instanceof Claim claim) {
            return Vocabulary.word(claim.trait()) + (claim.certain() ? "" : MAYBE);
        } else if (item instanceof CostlyCall call) {
            String times = call.times() > 1 ? " x" + call.times() : "";
            return (call.isJvmUdf() ? "udf " : "") + ShapeCodec.print(call.call()) + times;
        } else if (item instanceof String hint) {
            return PLAIN_HINT.matcher(hint).matches() ? hint : NameCodec.quote(hint);
        }
        return item instanceof Enum ? Vocabulary.word(item) : item.toString();
    }

    /** Adds one line. If its label or an item is not known here, it is kept as text. */
    static void read(String label, List<String> texts, Details details) {
        Detail<?> detail = Vocabulary.meaning(Detail.class, label).orElse(null);
        OutlineParser.require(
                !details.unfamiliar().containsKey(label) && (detail == null || !details.has(detail)),
                "this detail stands twice");
        try {
            Detail<?> known = meaning(Detail.class, label);
            List<Object> values = texts.stream()
                    .filter(text -> !text.equals(Vocabulary.UNKNOWN) && !text.equals(Vocabulary.NONE))
                    .map(text -> parseItem(known.type, text))
                    .toList();
            details.lines().put(known, new Items(values, texts.contains(Vocabulary.UNKNOWN)));
        } catch (IllegalArgumentException unfamiliar) {
            details.unfamiliar().put(label, String.join(", ", texts));
        }
    }

    private static Object parseItem(Class<?> type, String text) {
        Object item;
        if (type == Claim.class) {
            item = new Claim(meaning(ScanTrait.class, text.replace(MAYBE, "")), !text.endsWith(MAYBE));
        } else if (type == CostlyCall.class) {
            item = parseCall(text);
        } else if (type == String.class) {
            item = NameCodec.unquote(text);
        } else if (type == Integer.class) {
            item = Integer.valueOf(text);
        } else {
            item = type.isEnum() ? meaning(type, text) : ShapeCodec.parse(text);
        }
        OutlineParser.require(type.isInstance(item), "it is an item of another detail");
        return item;
    }

    private static CostlyCall parseCall(String text) {
        Matcher parts = CALL.matcher(text);
        if (parts.matches() && ShapeCodec.parse(parts.group(2)) instanceof Call call) {
            return new CostlyCall(
                    call, parts.group(1) != null, parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3)));
        }
        throw new IllegalArgumentException("it is no call");
    }

    private static <T> T meaning(Class<T> type, String word) {
        return Vocabulary.meaning(type, word).orElseThrow(IllegalArgumentException::new);
    }
}
