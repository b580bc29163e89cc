package dev.planunit.rule;

/** Which rules there are, and which of them are recommended. */
final class Catalogue {
    static final RuleSet RECOMMENDED = RuleSet.of(HintRules.IGNORED, WriteRules.SORT_DROPPED);

    static final RuleSet ALL = RECOMMENDED;

    private Catalogue() {}
}
