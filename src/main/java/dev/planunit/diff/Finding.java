package dev.planunit.diff;

import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A change in the making, which gathers its consequences. */
final class Finding {
    private static final int MOST_CONSEQUENCES = 8;

    private final Verdict verdict;
    private final String sentence;
    private final String cause;
    private final boolean isSubjectOnly;
    private final Set<String> consequences = new LinkedHashSet<>();
    private final Map<Effect, Integer> effects = new EnumMap<>(Effect.class);
    private final Set<Integer> beforeLines = new TreeSet<>();
    private final Set<Integer> afterLines = new TreeSet<>();
    private @Nullable Finding under;

    Finding(Verdict verdict, String sentence, String cause) {
        this(verdict, sentence, cause, false);
    }

    private Finding(Verdict verdict, String sentence, String cause, boolean isSubjectOnly) {
        this.verdict = verdict;
        this.sentence = sentence;
        this.cause = cause;
        this.isSubjectOnly = isSubjectOnly;
    }

    /** For an operator that stayed as it was. Its gravest effect will complete the sentence. */
    static Finding about(Op op) {
        return new Finding(Verdict.NEUTRAL, Phrases.the(op), Phrases.a(op), true);
    }

    Verdict verdict() {
        return verdict;
    }

    /** Marks the operator and its counterpart. */
    void mark(Op op) {
        (op.isBefore ? beforeLines : afterLines).add(op.node.line());
        if (op.partner != null) {
            (op.isBefore ? afterLines : beforeLines).add(op.partner.node.line());
        }
    }

    void addConsequence(String consequence) {
        consequences.add(consequence);
    }

    void addEffect(Effect effect, int amount) {
        effects.merge(effect, amount, (a, b) -> a + b == 0 ? null : a + b);
    }

    /** Makes this finding, with all that is under it, a consequence of another. */
    void putUnder(Finding other) {
        if (top() != other.top()) {
            top().under = other.top();
        }
    }

    /** The finding that this one is a consequence of, or itself. */
    Finding top() {
        Finding top = this;
        while (top.under != null) {
            top = top.under;
        }
        for (Finding step = this; step.under != null; ) {
            Finding next = step.under;
            step.under = top;
            step = next;
        }
        return top;
    }

    /** Hands everything over to the {@link #top()}. */
    void handOver() {
        Finding top = top();
        if (!isSubjectOnly) {
            top.consequences.add(sentence);
        }
        top.consequences.addAll(consequences);
        top.beforeLines.addAll(beforeLines);
        top.afterLines.addAll(afterLines);
        effects.forEach(top::addEffect);
    }

    Change toChange() {
        Effect gravest = effects.keySet().stream().findFirst().orElse(null);
        int amount = gravest == null ? 0 : effects.getOrDefault(gravest, 0);
        Verdict overall =
                verdict != Verdict.NEUTRAL || amount == 0 ? verdict : amount > 0 ? Verdict.WORSE : Verdict.BETTER;
        String text = sentence;
        String sort = cause;
        // Sorts are told in the sentence only when they decide the verdict.
        boolean sortsDecide = gravest == Effect.SORT && verdict == Verdict.NEUTRAL;
        Effect told = isSubjectOnly || sortsDecide || gravest == Effect.SHUFFLE ? gravest : null;
        if (isSubjectOnly) {
            text += " " + (told == null ? "gets its input in another way" : told.predicate(amount));
            sort += " " + (told == null ? "gets its input in another way" : told.cause(amount));
        } else if (told != null) {
            text += ", " + told.participle(amount);
            sort += !sortsDecide ? "" : amount > 0 ? ", adding a sort" : ", saving a sort";
        }
        List<String> following = new ArrayList<>(consequences);
        effects.forEach((effect, change) -> {
            if (effect != told) {
                following.add(effect.consequence(change));
            }
        });
        return new Change(text, overall, shortened(following), sort, List.copyOf(beforeLines), List.copyOf(afterLines));
    }

    private static List<String> shortened(List<String> sentences) {
        if (sentences.size() <= MOST_CONSEQUENCES + 1) {
            return sentences;
        }
        List<String> shown = new ArrayList<>(sentences.subList(0, MOST_CONSEQUENCES));
        shown.add("and " + Words.number(sentences.size() - MOST_CONSEQUENCES) + " more");
        return shown;
    }
}
