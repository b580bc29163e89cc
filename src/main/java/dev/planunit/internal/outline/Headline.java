package dev.planunit.internal.outline;

import java.util.ArrayList;
import java.util.List;

/**
 * An operator's own line, such as {@code Join inner sort-merge on customer_id = id}. Names in it are
 * {@linkplain Names#quote quoted}.
 *
 * @param kind the first word
 * @param words the words that qualify it
 * @param preposition {@code on}, {@code by} or {@code of}; empty if there are no items
 * @param items its keys or conditions
 */
public record Headline(NodeKind kind, List<String> words, String preposition, List<String> items) {
    public Headline {
        words = List.copyOf(words);
        items = List.copyOf(items);
        preposition = items.isEmpty() ? "" : preposition;
    }

    /** A headline without items. Empty words are left out. */
    public static Headline of(NodeKind kind, String... words) {
        List<String> said = new ArrayList<>(words.length);
        for (String word : words) {
            if (!word.isEmpty()) {
                said.add(word);
            }
        }
        return new Headline(kind, said, "", List.of());
    }

    public Headline with(String newPreposition, List<String> newItems) {
        return new Headline(kind, words, newPreposition, newItems);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(kind.toString());
        words.forEach(word -> text.append(' ').append(word));
        return items.isEmpty() ? text.toString() : text + " " + preposition + " " + String.join(", ", items);
    }
}
