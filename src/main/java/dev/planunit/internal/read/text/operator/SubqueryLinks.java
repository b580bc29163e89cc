package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.node.SubqueryNode;
import dev.planunit.internal.read.OperatorCatalog;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.text.expression.SubqueryNames;
import dev.planunit.internal.read.text.syntax.ColumnIds;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.PlanText;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Join;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.Node;
import dev.planunit.plan.Subquery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds an operator's subqueries, which the simple mode hangs below it and the formatted mode lists at the end. */
final class SubqueryLinks {
    private final PlanText text;
    private final Map<String, OperatorEntry> byName = new HashMap<>();

    /**
     * A subquery of an operator.
     *
     * @param top its own line in the simple mode, and the top of its plan in the formatted one; empty if the text
     *     lacks it
     */
    record Link(String name, Optional<OperatorEntry> top) {
        OperatorEntry plan() {
            OperatorEntry entry = top.orElseThrow();
            if (entry.is(OperatorKind.SUBQUERY) && entry.children.size() != 1) {
                throw entry.lacks("plan");
            }
            return entry.is(OperatorKind.SUBQUERY) ? entry.children.get(0) : entry;
        }
    }

    SubqueryLinks(PlanText text) {
        this.text = text;
        for (PlanText.Hosted hosted : text.allHosted) {
            hosted.trees().forEach(tree -> byName.putIfAbsent(SubqueryNames.nameIn(hosted.expression()), tree));
        }
        for (OperatorEntry entry : text.entries) {
            if (entry.is(OperatorKind.SUBQUERY)) {
                byName.putIfAbsent(SubqueryNames.nameIn(entry.label), entry);
            }
        }
    }

    /** @param mustBeListed whether Spark prints this operator's subqueries, so that a missing one means a cut text */
    List<Link> of(OperatorEntry host, boolean mustBeListed) {
        List<Link> links = new ArrayList<>();
        for (OperatorEntry inner : host.inner) {
            if (inner.is(OperatorKind.SUBQUERY) || inner.is(OperatorKind.REUSED_SUBQUERY)) {
                links.add(link(inner.label, inner.is(OperatorKind.SUBQUERY) ? Optional.of(inner) : Optional.empty()));
            }
        }
        for (PlanText.Hosted hosted : text.hostedBy(host)) {
            links.add(link(hosted.expression(), hosted.trees().stream().findFirst()));
        }
        Set<String> listed = links.stream().map(Link::name).collect(Collectors.toCollection(HashSet::new));
        List<SubqueryNames.Use> uses = SubqueryNames.uses(host.label + host.details.values());
        // Comet's scans go on calling a subquery by the name that it had before Spark replaced it by an equal one.
        boolean allListed = host.isNative()
                && uses.stream().map(SubqueryNames.Use::name).distinct().count() <= listed.size();
        for (SubqueryNames.Use use : uses) {
            if (!allListed && listed.add(use.name())) {
                if (mustBeListed && !host.isNative() && !use.reused() && !byName.containsKey(use.name())) {
                    throw host.lacks("subquery");
                }
                links.add(new Link(use.name(), Optional.ofNullable(byName.get(use.name()))));
            }
        }
        return links;
    }

    private Link link(String mention, Optional<OperatorEntry> own) {
        String name = SubqueryNames.nameIn(mention);
        return new Link(name, own.or(() -> Optional.ofNullable(byName.get(name))));
    }

    /** A V2 scan's details do not show its pruning, but the list of subqueries does. */
    List<String> listedPruning(OperatorEntry scan) {
        return text.hostedBy(scan).stream()
                .filter(hosted -> SubqueryNames.prunes(SubqueryNames.nameIn(hosted.expression())))
                .map(hosted -> "dynamicpruningexpression(" + hosted.expression() + ")")
                .toList();
    }

    static Subquery.Kind kind(Link link, OperatorEntry host, Node plan, boolean undecided) {
        if (!SubqueryNames.prunes(link.name())) {
            return SubqueryNode.kindOfValue(plan);
        }
        boolean borrows = (undecided && link.top().isPresent())
                ? onlyInBroadcast(link).orElse(false) || findsBroadcast(link, host)
                : ExchangeParser.behind(plan)
                        .filter(exchange -> !exchange.isShuffle())
                        .isPresent();
        return borrows ? Subquery.Kind.BROADCAST_PRUNING : Subquery.Kind.DYNAMIC_PRUNING;
    }

    /**
     * An initial adaptive plan holds a pruning subquery for every candidate join. AQE drops it later unless it finds a
     * broadcast to borrow or judged it worth a query of its own.
     */
    static Fact<Boolean> willPrune(Link link, OperatorEntry host) {
        if (link.top().isPresent() && findsBroadcast(link, host)) {
            return Fact.of(true);
        }
        return onlyInBroadcast(link)
                .map(only -> Fact.of(!only))
                .orElseGet(
                        () -> Fact.unknown(
                                "the text does not show whether AQE will keep this pruning, which has no broadcast to borrow; explain the query after it has run"));
    }

    /** {@code SubqueryAdaptiveBroadcast dynamicpruning#7, 0, true, plan, [keys]} */
    private static Optional<Boolean> onlyInBroadcast(Link link) {
        return link.top()
                .filter(top -> top.is(OperatorCatalog.Pruning.UNDECIDED))
                .map(top -> Span.of(top.label).split(", "))
                .filter(arguments -> arguments.size() > 2)
                .map(arguments -> arguments.get(2).startsWith("true"));
    }

    /** Whether a broadcast join above the scan builds on columns of the subquery, which is a copy of that side. */
    private static boolean findsBroadcast(Link link, OperatorEntry host) {
        OperatorEntry top = link.top().orElseThrow();
        Set<String> offered = ColumnIds.ids(
                top.isFormatted()
                        ? top.details.getOrDefault("Output", "")
                        : top.label.substring(top.label.lastIndexOf(", [") + 1));
        return host.upwards()
                .filter(join -> join.is(JoinStrategy.BROADCAST_HASH))
                .flatMap(join ->
                        JoinParser.keys(join, JoinParser.statedBuildSide(join).orElse(Join.Side.RIGHT)).stream())
                .map(ColumnIds::ids)
                .anyMatch(keys -> !keys.isEmpty() && offered.containsAll(keys));
    }
}
