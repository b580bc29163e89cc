package dev.planunit.internal.model;

import java.util.Map;

/**
 * Where the size and the statistics of a table come from, so that a snapshot can tell a new declaration from an edit.
 *
 * @param declaration a digest of the table's own declaration; empty if a job wrote all its rows
 * @param sources by name, that of each declared table from which a job made rows of this one
 * @param queries a digest of the queries that made those rows
 */
public record Provenance(String declaration, Map<String, String> sources, long queries) {
    public static Provenance declared(String declaration) {
        return new Provenance(declaration, Map.of(), 0);
    }
}
