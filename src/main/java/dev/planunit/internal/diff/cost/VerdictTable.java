package dev.planunit.internal.diff.cost;

import static dev.planunit.diff.Verdict.BETTER;
import static dev.planunit.diff.Verdict.INCONCLUSIVE;
import static dev.planunit.diff.Verdict.NEUTRAL;
import static dev.planunit.diff.Verdict.WORSE;

import dev.planunit.diff.ChangeKind;
import dev.planunit.diff.Verdict;
import dev.planunit.internal.analysis.Thresholds;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.PendingChange;
import dev.planunit.internal.diff.wording.PendingChanges;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Quantity;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The table of verdicts, as docs/diff.md has it. The first row that applies decides, and if none does it is neutral. */
public final class VerdictTable {
    /** A row applies if it finds any change that it holds for. */
    private record Row(Verdict verdict, Supplier<List<PendingChange>> changes) {}

    private static final Set<ChangeKind> LOSE_ROWS_OR_ORDER =
            EnumSet.of(ChangeKind.REPLACED_ROWS, ChangeKind.WATERMARK, ChangeKind.WRITE_ORDER);

    private final PendingChanges found;
    private final List<PendingChange> roots;
    private final CostLedger ledger;
    private final double factor;
    private final boolean mayBeBetter;
    private final Map<PendingChange, Verdict> verdicts = new IdentityHashMap<>();
    private Verdict whole = NEUTRAL;

    public VerdictTable(PendingChanges found, CostLedger ledger, double factor) {
        this.found = found;
        roots = found.roots();
        this.ledger = ledger;
        this.factor = factor;
        mayBeBetter = ledger.isComplete && ledger.after.stream().noneMatch(VerdictTable::hasLostKey);
        // A failing plan goes on through the rows, so that its failure names all that is wrong with it.
        for (Row row : rows()) {
            List<PendingChange> changes = row.changes.get();
            if (changes.isEmpty()) {
                continue;
            }
            whole = whole == NEUTRAL ? row.verdict : whole;
            boolean fails = row.verdict == INCONCLUSIVE || row.verdict == WORSE;
            if (fails || whole == row.verdict) {
                changes.forEach(change -> verdicts.putIfAbsent(change, row.verdict));
            }
            if (!fails) {
                break;
            }
        }
    }

    private List<Row> rows() {
        return List.of(
                new Row(INCONCLUSIVE, this::hidesWhatItCosts),
                new Row(WORSE, this::losesRowsOrOrder),
                new Row(WORSE, this::addsHazard),
                new Row(WORSE, this::losesPruning),
                new Row(mayGrowThreefold() ? NEUTRAL : BETTER, this::endsHazard),
                new Row(WORSE, this::addsWork),
                new Row(WORSE, this::hasCostlierShape),
                new Row(BETTER, this::savesWork));
    }

    Verdict whole() {
        return whole;
    }

    /** Beside a regression, a change may be better in itself. Otherwise only those that a row holds for have a verdict. */
    Verdict of(PendingChange change) {
        // The work of handing over a result moves to whichever operator is last, which saves nothing.
        boolean hasCause = change.kind() != ChangeKind.DATA_VOLUME
                || VolumePhrases.selection(change).isPresent();
        boolean savesByItself = ledger.hasNoCost()
                ? change.shapeVerdict() == BETTER
                : mayBeBetter && hasCause && ledger.of(change).fallsInAllScenarios(factor);
        return verdicts.getOrDefault(change, whole == WORSE && savesByItself ? BETTER : NEUTRAL);
    }

    private List<PendingChange> hidesWhatItCosts() {
        return where(change -> change.verdict() == INCONCLUSIVE);
    }

    private List<PendingChange> losesRowsOrOrder() {
        return where(change -> change.verdict() == WORSE && LOSE_ROWS_OR_ORDER.contains(change.kind()));
    }

    private List<PendingChange> addsHazard() {
        return ledger.accountingFor(ledger.newHazards.keySet());
    }

    private List<PendingChange> losesPruning() {
        return where(change -> change.verdict() == WORSE
                && change.kind() == ChangeKind.PARTITION_FILTER
                && change.nodes().stream().anyMatch(scan -> selectsMore(scan, factor, Thresholds.LOST_PRUNING_BYTES)));
    }

    private List<PendingChange> endsHazard() {
        boolean growsLittle = !ledger.total.grows(Quantity.WORK, Thresholds.ENDED_HAZARD_FACTOR);
        boolean scansNoMore = ledger.after.stream()
                .noneMatch(scan -> selectsMore(scan, Thresholds.NOTICEABLE_FACTOR, Thresholds.NOTABLE_BYTES));
        return mayBeBetter && growsLittle && scansNoMore && !ledger.addsGuessedFilter()
                ? ledger.accountingFor(ledger.endedHazards.keySet())
                : List.of();
    }

    private boolean mayGrowThreefold() {
        return Balance.SCENARIOS.stream().anyMatch(work -> ledger.total.grows(work, Thresholds.ENDED_HAZARD_FACTOR));
    }

    private List<PendingChange> addsWork() {
        return ledger.total.grows(Quantity.WORK, factor) ? ledger.mainCauses(1) : List.of();
    }

    private List<PendingChange> hasCostlierShape() {
        boolean growsSomewhat = ledger.total.grows(Quantity.WORK, Math.min(factor, Thresholds.GUESSED_COST_FACTOR));
        return roots.stream()
                .filter(change -> change.shapeVerdict() == WORSE)
                .filter(change -> !ledger.knowsCostOf(change) || (growsSomewhat && ledger.guessesGrowthOf(change)))
                .toList();
    }

    private List<PendingChange> savesWork() {
        if (ledger.hasNoCost()) {
            return roots.stream()
                    .filter(change -> change.shapeVerdict() == BETTER)
                    .toList();
        }
        return mayBeBetter && ledger.total.fallsInAllScenarios(factor) ? ledger.mainCauses(-1) : List.of();
    }

    /** A join that has lost a key makes rows that no statistic foresees. */
    private static boolean hasLostKey(MatchedNode join) {
        return join.is(JoinLine.class)
                && join.partner != null
                && join.keys().size() < join.other().keys().size()
                && join.other().keySet.containsAll(join.keySet);
    }

    /** A new scan is held against the largest that the table had, since a hazard is often ended by splitting a scan. */
    private boolean selectsMore(MatchedNode scan, double times, long bytes) {
        if (scan.isBefore || !scan.is(ScanLine.class)) {
            return false;
        }
        double was = scan.partner == null ? ledger.largestEarlierScan(scan) : scan.partner.measure(Quantity.SELECTED);
        double is = scan.measure(Quantity.SELECTED);
        return is >= times * was && is - was >= bytes && (scan.partner == null || scan.partner.isMeasured());
    }

    /** Returns the changes that are reported for all those that pass the test, which may be their consequences. */
    private List<PendingChange> where(Predicate<PendingChange> test) {
        return found.all().stream().filter(test).map(PendingChange::top).toList();
    }
}
