package dev.planunit.internal.diff.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class PairingTest {
    private final List<String> pairs = new ArrayList<>();

    private Pairing<String> pairing(List<String> before, List<String> after) {
        return new Pairing<>(before, after, (earlier, later) -> pairs.add(earlier + " " + later));
    }

    @Test
    void aLaterRoundPairsOnlyWhatTheEarlierOnesLeft() {
        Pairing<String> pairing = pairing(List.of("a1", "a2", "b1"), List.of("a2", "a3", "c1"));

        pairing.inOrder(item -> true, item -> item);
        pairing.inOrder(item -> true, item -> item.charAt(0));

        assertThat(pairs).containsExactly("a2 a2", "a1 a3");
        assertThat(pairing.freeBefore()).containsExactly("b1");
        assertThat(pairing.freeAfter()).containsExactly("c1");
    }

    @Test
    void theClosestIsSoughtAmongTheNextFewOnly() {
        pairing(List.of("a", "aaa", "aaaa"), List.of("bbbb"))
                .closest(
                        item -> true,
                        item -> "any",
                        2,
                        item -> Comparator.comparingInt(other -> Math.abs(other.length() - item.length())));

        assertThat(pairs).containsExactly("aaa bbbb");
    }
}
