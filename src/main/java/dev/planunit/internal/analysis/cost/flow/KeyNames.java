package dev.planunit.internal.analysis.cost.flow;

import java.util.List;

/** Where a column has no statistics, its name is the only clue whether it identifies things or describes them. */
final class KeyNames {
    private static final List<String> ENDINGS =
            List.of("_id", "Id", "ID", "uuid", "key", "Key", "KEY", "_sk", "_number");

    private KeyNames() {}

    static boolean suggestKey(String column) {
        for (String ending : ENDINGS) {
            if (column.endsWith(ending)) {
                return true;
            }
        }
        return column.equals("id");
    }
}
