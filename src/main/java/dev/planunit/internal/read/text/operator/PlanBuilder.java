package dev.planunit.internal.read.text.operator;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.CacheNode;
import dev.planunit.internal.model.node.SubqueryNode;
import dev.planunit.internal.model.node.UnknownNode;
import dev.planunit.internal.read.Expressions;
import dev.planunit.internal.read.OperatorKind;
import dev.planunit.internal.read.SharedWork;
import dev.planunit.internal.read.text.expression.ConstantMask;
import dev.planunit.internal.read.text.expression.ExpressionParser;
import dev.planunit.internal.read.text.expression.KnownColumns;
import dev.planunit.internal.read.text.syntax.Advice;
import dev.planunit.internal.read.text.syntax.OperatorEntry;
import dev.planunit.internal.read.text.syntax.PlanText;
import dev.planunit.internal.read.text.syntax.Span;
import dev.planunit.internal.read.text.syntax.UnreadableText;
import dev.planunit.internal.read.text.syntax.Wrappers;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Subquery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Turns entries into nodes, from the leaves up and without recursion. Work that several places share is built at the
 * first of them, and the others become a {@link Reuse}.
 */
public final class PlanBuilder {

    private final SubqueryLinks subqueries;
    private final PrintedEstimates estimates;
    private final Map<String, String> settings;
    private final boolean latest;
    private final boolean superseded;
    private final boolean undecided;
    private final KnownColumns columns = new KnownColumns();
    private final ConstantMask mask;
    private final ReusedExchanges exchanges;
    private final Map<Object, ParsedNode> shared = new HashMap<>();
    private final Set<Object> started = new HashSet<>();
    private final Map<Node, OperatorEntry> origins = new IdentityHashMap<>();

    /** A node that waits for those below it. They are built in order, since a later one may reuse an earlier. */
    private record Task(
            List<Supplier<Task>> below, List<ParsedNode> done, Function<List<ParsedNode>, ParsedNode> finish) {
        Task(List<Supplier<Task>> below, Function<List<ParsedNode>, ParsedNode> finish) {
            this(below, new ArrayList<>(), finish);
        }

        static Task after(Supplier<Task> only, UnaryOperator<ParsedNode> finish) {
            return new Task(List.of(only), done -> finish.apply(done.get(0)));
        }

        static Task of(ParsedNode parsed) {
            return new Task(List.of(), none -> parsed);
        }
    }

    /**
     * Prepares to build one of the text's plans.
     *
     * @param latest whether to take the final section of an adaptive plan, or else the initial one
     * @param undecided whether AQE has yet to decide on reuse, pruning and code generation
     */
    public PlanBuilder(PlanText text, boolean latest, boolean undecided, boolean masksConstants) {
        mask = new ConstantMask(masksConstants);
        this.subqueries = new SubqueryLinks(text);
        this.estimates = new PrintedEstimates(text, latest);
        settings = text.settings;
        this.latest = latest;
        this.undecided = undecided;
        superseded = !latest && text.hasProgressed();
        exchanges = new ReusedExchanges(text);
    }

    public Node build(OperatorEntry root) {
        Deque<Task> open = new ArrayDeque<>(List.of(task(root, false)));
        while (true) {
            Task task = open.element();
            if (task.done().size() < task.below().size()) {
                open.push(task.below().get(task.done().size()).get());
                continue;
            }
            ParsedNode parsed = open.pop().finish().apply(task.done());
            if (open.isEmpty()) {
                return parsed.node();
            }
            open.element().done().add(parsed);
        }
    }

    /** The entry behind each operator that has been built. */
    public Map<Node, OperatorEntry> origins() {
        return origins;
    }

    private Task task(OperatorEntry top, boolean inCache) {
        OperatorEntry entry = Wrappers.unwrap(top, latest);
        return switch (entry.kind()) {
            case REUSED_EXCHANGE -> reusedExchange(entry, inCache);
            case EXCHANGE -> share(entry, entry, "ReusedExchange", () -> operator(entry, inCache));
            default -> operator(entry, inCache);
        };
    }

    private Task operator(OperatorEntry entry, boolean inCache) {
        List<Supplier<Task>> below = new ArrayList<>();
        if (entry.is(OperatorKind.CACHE)) {
            Wrappers.cachedPlan(entry)
                    .ifPresent(plan -> below.add(
                            () -> share(Wrappers.identity(plan), plan, "ReusedCache", () -> task(plan, true))));
        } else if (!entry.is(OperatorKind.EMPTY) && !entry.is(OperatorKind.LOGICAL)) {
            entry.children.forEach(child -> below.add(() -> task(child, inCache)));
        }
        int inputCount = below.size();
        // The formatted mode lists no subqueries for a cached plan or for the initial section beside a final one.
        boolean listed = !entry.isFormatted() || (!inCache && !superseded);
        List<SubqueryLinks.Link> links = entry.is(OperatorKind.COMMAND) ? List.of() : subqueries.of(entry, listed);
        links.forEach(link -> below.add(() -> subquery(link, entry, inCache)));
        return new Task(below, done -> {
            List<Subquery> own = done.stream()
                    .skip(inputCount)
                    .map(query -> (Subquery) query.node())
                    .toList();
            ParseStep step = step(entry, done.subList(0, inputCount), own);
            Supplier<ParsedNode> parser = () -> switch (entry.kind()) {
                case SCAN ->
                    InputParser.isNamedRdd(entry)
                            ? InputParser.read(step)
                            : ScanParser.read(
                                    new ScanParts(step, settings, name -> willPrune(name, links, entry)),
                                    subqueries.listedPruning(entry));
                case CACHE -> cache(step);
                default -> OperatorParser.read(step);
            };
            ParsedNode parsed = entry.isNative() ? orUnknown(step, parser) : parser.get();
            // The simple mode defines some columns only in lists that no parser reads.
            entry.part("output").ifPresent(mask::addListed);
            step.lists().forEach(mask::addListed);
            origins.putIfAbsent(parsed.node(), entry);
            return parsed;
        });
    }

    /** Engines change how they print from one release to the next, which says nothing against the rest of the text. */
    private static ParsedNode orUnknown(ParseStep step, Supplier<ParsedNode> parser) {
        try {
            return parser.get();
        } catch (UnreadableText e) {
            return OperatorParser.unknown(step);
        }
    }

    private ParseStep step(OperatorEntry entry, List<ParsedNode> inputs, List<Subquery> own) {
        ExpressionParser lenient = new ExpressionParser(columns, mask, false);
        Optional<Span> listedInput = entry.part("Input");
        listedInput.ifPresent(lenient::namedList);
        boolean allKnown = listedInput.isPresent()
                || (inputs.isEmpty()
                        ? !entry.label.contains(" more field")
                        : inputs.stream().allMatch(ParsedNode::complete));
        return new ParseStep(entry, inputs, own, new ExpressionParser(columns, mask, allKnown), estimates, !undecided);
    }

    private Fact<Boolean> willPrune(String name, List<SubqueryLinks.Link> links, OperatorEntry scan) {
        return !undecided
                ? Fact.of(true)
                : SubqueryLinks.willPrune(
                        links.stream()
                                .filter(link -> link.name().equals(name))
                                .findFirst()
                                .orElse(new SubqueryLinks.Link(name, Optional.empty())),
                        scan);
    }

    private ParsedNode cache(ParseStep step) {
        List<Expression> output = InputParser.columns(step);
        List<Expression> aliases = List.of();
        if (!step.inputs().isEmpty()) {
            Span all = Span.of(Wrappers.relation(step.entry()).orElseThrow().arguments());
            aliases = Expressions.aliases(
                    step.input().columns(), step.parser().namedList(all.before(all.length() == 0 ? 0 : all.after(0))));
        }
        Operator.Builder operator = step.builder("InMemoryTableScan", SharedWork.cachedColumns(aliases, output));
        return ParsedNode.selecting(new CacheNode(operator.build()), output);
    }

    private Task reusedExchange(OperatorEntry entry, boolean inCache) {
        OperatorEntry original = exchanges.originalOf(entry).orElse(null);
        if (original == null) {
            return Task.of(missing("a reused exchange"));
        }
        return Task.after(() -> task(original, inCache), work -> {
            List<Expression> output = InputParser.columns(step(entry, List.of(), List.of()));
            List<Expression> aliases = Expressions.aliases(work.columns(), output);
            Node node = work.node() instanceof Reuse reuse
                    ? SharedWork.reuse(entry.name, reuse.original(), aliases)
                    : SharedWork.rename(work.node(), aliases);
            return ParsedNode.selecting(node, output);
        });
    }

    private Task subquery(SubqueryLinks.Link link, OperatorEntry host, boolean inCache) {
        UnaryOperator<ParsedNode> asSubquery = plan -> {
            Operator operator = SharedWork.standingFor(plan.node(), "Subquery")
                    .children(List.of(plan.node()))
                    .build();
            return ParsedNode.withUnlistedColumns(
                    new SubqueryNode(operator, SubqueryLinks.kind(link, host, plan.node(), undecided)));
        };
        if (link.top().isEmpty()) {
            return Task.of(asSubquery.apply(missing("a subquery")));
        }
        Supplier<Task> first = () -> Task.after(() -> task(link.plan(), inCache), asSubquery);
        return Task.after(
                () -> share(link, host, "ReusedSubquery", first),
                work -> work.node() instanceof Reuse reuse
                        ? work.passedThrough(SharedWork.reuse((Subquery) reuse.original()))
                        : work);
    }

    private Task share(Object identity, OperatorEntry place, String reuseName, Supplier<Task> first) {
        ParsedNode known = shared.get(identity);
        if (known != null) {
            return Task.of(known.passedThrough(SharedWork.reuse(reuseName, known.node(), List.of())));
        } else if (!started.add(identity)) {
            throw place.line.error("this " + place.name + " takes its own result as input; " + Advice.COPY_ALL);
        }
        return Task.after(first, work -> {
            shared.put(identity, work);
            return work;
        });
    }

    /** Stands in for a part that the text lacks. As an unknown leaf, it makes checks on that part fail. */
    private static ParsedNode missing(String what) {
        return ParsedNode.withUnlistedColumns(new UnknownNode(Operator.named("Missing")
                .truncation("the text lacks the plan of " + what
                        + "; the simple mode shows more of a cached or an initial plan, and the Dataset itself all")
                .build()));
    }
}
