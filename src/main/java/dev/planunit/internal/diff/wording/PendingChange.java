package dev.planunit.internal.diff.wording;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A change in the making, which gathers its consequences. */
public final class PendingChange {
    private static final int MOST_CONSEQUENCES = 8;

    private final ChangeKind kind;
    private final Verdict verdict;
    private final String sentence;
    private final String cause;
    private final Set<String> consequences = new LinkedHashSet<>();
    private final Map<StepEffect, Integer> effects = new EnumMap<>(StepEffect.class);
    private final Set<MatchedNode> nodes = new LinkedHashSet<>();
    private boolean isSubjectOnly;
    private Verdict volumeTrend = Verdict.NEUTRAL;
    private @Nullable PendingChange under;

    PendingChange(ChangeKind kind, Verdict verdict, String sentence, String cause) {
        this.kind = kind;
        this.verdict = verdict;
        this.sentence = sentence;
        this.cause = cause;
    }

    /** For an operator that stayed as it was. Its gravest effect will complete the sentence. */
    static PendingChange about(MatchedNode node) {
        PendingChange change = new PendingChange(ChangeKind.OTHER, Verdict.NEUTRAL, Phrases.the(node), Phrases.a(node));
        change.isSubjectOnly = true;
        return change;
    }

    /** For an operator whose measures differ although no change of shape explains it. */
    public static PendingChange ofVolume(CostSentence told) {
        PendingChange change = new PendingChange(told.kind(), Verdict.NEUTRAL, told.sentence(), told.cause());
        change.mark(told.subject());
        change.volumeTrend = told.trend();
        return change;
    }

    /** Whether its sentence tells of more cost or of less. */
    public Verdict trend() {
        return volumeTrend == Verdict.NEUTRAL ? shapeVerdict() : volumeTrend;
    }

    public ChangeKind kind() {
        return kind;
    }

    public Set<MatchedNode> nodes() {
        return nodes;
    }

    /** Its verdict in itself, whatever its effects. */
    public Verdict verdict() {
        return verdict;
    }

    public boolean isNeutral() {
        return verdict == Verdict.NEUTRAL;
    }

    /** Its verdict with its effects, as the shapes alone decide. */
    public Verdict shapeVerdict() {
        if (!isNeutral() || effects.isEmpty()) {
            return verdict;
        }
        return effects.values().iterator().next() > 0 ? Verdict.WORSE : Verdict.BETTER;
    }

    /** Marks the operator and its counterpart. */
    void mark(MatchedNode node) {
        nodes.add(node);
        nodes.add(node.partner == null ? node : node.partner);
    }

    public void addConsequence(String consequence) {
        consequences.add(consequence);
    }

    public void addEffect(StepEffect effect, int amount) {
        effects.merge(effect, amount, (a, b) -> a + b == 0 ? null : a + b);
    }

    /** Makes this change, with all that is under it, a consequence of another. */
    public void putUnder(PendingChange other) {
        if (top() != other.top()) {
            top().under = other.top();
        }
    }

    /** The change that this one is a consequence of, or itself. */
    public PendingChange top() {
        PendingChange top = this;
        while (top.under != null) {
            top = top.under;
        }
        for (PendingChange step = this; step.under != null; ) {
            PendingChange next = step.under;
            step.under = top;
            step = next;
        }
        return top;
    }

    /** Hands everything over to the {@link #top()}. */
    void handOver() {
        PendingChange top = top();
        if (!isSubjectOnly) {
            top.consequences.add(sentence);
        }
        top.consequences.addAll(consequences);
        top.nodes.addAll(nodes);
        effects.forEach(top::addEffect);
    }

    /** As its shape alone decides. */
    public ReportedChange finish() {
        StepEffect gravest = effects.keySet().stream().findFirst().orElse(null);
        int amount = gravest == null ? 0 : effects.getOrDefault(gravest, 0);
        StepEffect deciding = isNeutral() ? gravest : null;
        // Sorts are told in the sentence only when they decide the verdict.
        StepEffect told =
                isSubjectOnly || deciding == StepEffect.SORT || gravest == StepEffect.SHUFFLE ? gravest : null;
        String text = sentence;
        String sort = cause;
        if (isSubjectOnly) {
            text += " " + (told == null ? "gets its input in another way" : told.predicate(amount));
            sort += " " + (told == null ? "gets its input in another way" : told.cause(amount));
        } else if (told != null) {
            text += ", " + told.participle(amount);
            sort += told != StepEffect.SORT ? "" : amount > 0 ? ", adding a sort" : ", saving a sort";
        }
        List<String> following = new ArrayList<>(consequences);
        effects.forEach((effect, change) -> {
            if (effect != told) {
                following.add(effect.consequence(change));
            }
        });
        return new ReportedChange(
                deciding == null ? kind : deciding.kind,
                text,
                shapeVerdict(),
                shortened(following),
                sort,
                nodes.stream().map(ReportedChange.Place::of).toList());
    }

    public static List<String> shortened(List<String> sentences) {
        return Words.shortened(sentences, MOST_CONSEQUENCES);
    }
}
