package dev.planunit.rule;

import java.util.function.Consumer;

/** Makes the catalogue's rules. */
final class BuiltIn {
    private BuiltIn() {}

    /** The texts are clauses: what the rule demands, what a violation costs, and what to do about one. */
    static Rule rule(String id, String demand, String reason, String fix, Consumer<Inspection> search) {
        return new Rule(id, demand, reason, fix, Rule.Origin.CATALOGUE, search);
    }
}
