package dev.planunit.internal.diff.shape;

import dev.planunit.internal.diff.match.IndexedOutline;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.diff.wording.Phrases;
import dev.planunit.internal.outline.Detail;
import dev.planunit.internal.outline.Detail.CostlyCall;
import dev.planunit.internal.outline.Shape.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One place where a costly function is called.
 *
 * @param times how often the operator calls it for each row
 */
record CallSite(MatchedNode node, int times) {
    /** The places of each call, from the top down. */
    static Map<Call, List<CallSite>> in(IndexedOutline outline) {
        Map<Call, List<CallSite>> sites = new TreeMap<>(Comparator.comparing(Phrases::item));
        for (MatchedNode node : outline.nodes()) {
            for (CostlyCall call : node.get(Detail.CALLS)) {
                sites.computeIfAbsent(call.call(), shape -> new ArrayList<>()).add(new CallSite(node, call.times()));
            }
        }
        return sites;
    }

    /** Calls on computed values have the same shape whatever those values are. */
    static boolean isAmbiguous(Call call) {
        return call.arguments().isEmpty() || call.arguments().get(0) instanceof Call;
    }
}
