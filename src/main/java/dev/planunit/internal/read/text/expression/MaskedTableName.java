package dev.planunit.internal.read.text.expression;

import dev.planunit.internal.data.HarmlessValues;
import dev.planunit.internal.model.TableIdentity;
import dev.planunit.plan.TableName;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table whose paths are shown without the values in their folders' names, and compared with them. */
public final class MaskedTableName implements TableName {
    /** What a masked value starts with. An asterisk would make a glob of the path. */
    public static final String MASKED = "masked-";

    /** The value of a partition folder, or a folder that is named after an e-mail address. */
    private static final Pattern VALUE = Pattern.compile("(?<==)(?!" + MASKED + ")[^/]++|(?<=[^/]/)[^/=@]++@[^/]++");

    private static final int DIGESTS = 4093;

    private final TableName original;
    private final TableName shown;

    MaskedTableName(TableName original) {
        this.original = original;
        List<String> paths =
                original.locations().stream().map(MaskedTableName::masked).toList();
        shown = new TableIdentity(original.identifier(), paths, original.views(), original.caseSensitive());
    }

    /** A digest keeps two folders apart in an outline. It has so few bits that countless other values fit it too. */
    public static String masked(String path) {
        return VALUE.matcher(path).replaceAll(value -> {
            if (HarmlessValues.isHarmless(value.group())) {
                return "$0";
            }
            return MASKED + Integer.toHexString(Math.floorMod(value.group().hashCode(), DIGESTS));
        });
    }

    @Override
    public List<String> identifier() {
        return shown.identifier();
    }

    @Override
    public List<String> locations() {
        return shown.locations();
    }

    @Override
    public List<String> views() {
        return shown.views();
    }

    @Override
    public boolean caseSensitive() {
        return shown.caseSensitive();
    }

    @Override
    public String label() {
        return shown.label();
    }

    @Override
    public List<String> key() {
        return original.key();
    }

    @Override
    public boolean matches(String name) {
        return original.matches(name) || shown.matches(name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MaskedTableName that && original.equals(that.original);
    }

    @Override
    public int hashCode() {
        return original.hashCode();
    }

    @Override
    public String toString() {
        return shown.toString();
    }
}
