package dev.planunit.internal.outline;

import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.ExpandLine;
import dev.planunit.internal.outline.Headline.FilterLine;
import dev.planunit.internal.outline.Headline.GenerateLine;
import dev.planunit.internal.outline.Headline.GroupLimitLine;
import dev.planunit.internal.outline.Headline.InputLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.LimitLine;
import dev.planunit.internal.outline.Headline.NamedLine;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.RepartitionLine;
import dev.planunit.internal.outline.Headline.ReuseLine;
import dev.planunit.internal.outline.Headline.Reused;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.ShuffleLine;
import dev.planunit.internal.outline.Headline.ShuffleReadLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.outline.Headline.Spread;
import dev.planunit.internal.outline.Headline.StateLine;
import dev.planunit.internal.outline.Headline.SubqueryLine;
import dev.planunit.internal.outline.Headline.Tasks;
import dev.planunit.internal.outline.Headline.UnfamiliarLine;
import dev.planunit.internal.outline.Headline.UnionLine;
import dev.planunit.internal.outline.Headline.WindowLine;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.outline.Shape.Name;
import dev.planunit.internal.text.Words;
import dev.planunit.plan.Aggregate;
import dev.planunit.plan.Engine;
import dev.planunit.plan.Expand;
import dev.planunit.plan.Input;
import dev.planunit.plan.JoinStrategy;
import dev.planunit.plan.JoinType;
import dev.planunit.plan.Limit;
import dev.planunit.plan.OpaqueCode;
import dev.planunit.plan.Stateful;
import dev.planunit.plan.Subquery;
import dev.planunit.plan.Write;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Writes and reads an operator's own line. A new first word takes a new format version; further words do not. */
final class HeadlineCodec {
    private static final Set<String> PREPOSITIONS = Set.of("on", "by", "of");
    private static final int QUOTED_WIDTH = 40;

    /** The words of the line that have not been read yet. */
    private final Deque<String> words;

    private HeadlineCodec(List<String> words) {
        this.words = new ArrayDeque<>(words);
    }

    static String print(OutlineNode node) {
        Headline line = node.headline();
        StringBuilder text = new StringBuilder();
        for (Object word : words(line)) {
            String said = word instanceof Enum ? Vocabulary.word(word) : word.toString();
            text.append(said.isEmpty() || text.isEmpty() ? "" : " ").append(said);
        }
        text.append(when(node.engine() != Engine.SPARK, " " + Vocabulary.word(node.engine())));
        return line.keys().isEmpty() ? text.toString() : text + preposition(line) + ShapeCodec.print(line.keys());
    }

    private static List<Object> words(Headline line) {
        if (line instanceof ScanLine scan) {
            return List.of("Scan", scan.table(), format(scan.format()));
        } else if (line instanceof WriteLine write) {
            return List.of("Write", write.table(), format(write.format()), write.mode());
        } else if (line instanceof InputLine input) {
            return List.of("Input", input.source());
        } else if (line instanceof ReuseLine reuse) {
            return List.of("Reuse", reuse.what());
        } else if (line instanceof JoinLine join) {
            String nullAware = when(join.nullAware(), "null-aware");
            return List.of("Join", join.type(), join.strategy(), nullAware, when(join.skewSplit(), "skew-split"));
        } else if (line instanceof ShuffleLine shuffle) {
            return List.of("Shuffle", shuffle.spread(), shuffle.tasks());
        } else if (line instanceof RepartitionLine shuffle) {
            return List.of("Repartition", shuffle.spread(), shuffle.tasks(), when(shuffle.rebalance(), "rebalance"));
        } else if (line instanceof CoalesceLine coalesce) {
            return List.of("Coalesce", coalesce.tasks());
        } else if (line instanceof ShuffleReadLine read) {
            String split = when(read.skewSplit(), "skew-split");
            return List.of("ShuffleRead", when(read.coalesced(), "coalesced"), split, when(read.local(), "local"));
        } else if (line instanceof AggregateLine aggregate) {
            return List.of("Aggregate", when(aggregate.partial(), "partial"), aggregate.strategy());
        } else if (line instanceof SortLine sort) {
            return List.of("Sort", sort.global() ? "global" : "local");
        } else if (line instanceof WindowLine window) {
            return List.of("Window", when(window.unpartitioned(), "unpartitioned"));
        } else if (line instanceof GroupLimitLine limit) {
            return List.of("GroupLimit", when(limit.partial(), "partial"));
        } else if (line instanceof LimitLine limit) {
            return List.of("Limit", limit.kind());
        } else if (line instanceof ExpandLine expand) {
            return List.of("Expand", expand.purpose());
        } else if (line instanceof GenerateLine generate) {
            return List.of("Generate", generate.generator());
        } else if (line instanceof UnionLine union) {
            return List.of("Union", when(union.recursive(), "recursive"));
        } else if (line instanceof CodeLine code) {
            return List.of("Code", code.kind());
        } else if (line instanceof StateLine state) {
            return List.of("State", state.kind());
        } else if (line instanceof SubqueryLine subquery) {
            return List.of("Subquery", subquery.kind());
        } else if (line instanceof NamedLine named) {
            return List.of(named.command() ? "Command" : "Operator", named.name());
        } else if (line instanceof UnfamiliarLine unfamiliar) {
            return List.of(unfamiliar.text());
        }
        return List.of(line instanceof FilterLine ? "Filter" : line);
    }

    private static String preposition(Headline line) {
        if (line instanceof ReuseLine || line instanceof GenerateLine) {
            return " of ";
        }
        boolean shuffles = line instanceof ShuffleLine || line instanceof RepartitionLine;
        return shuffles || line instanceof FilterLine || line instanceof JoinLine ? " on " : " by ";
    }

    static OutlineNode parse(String text) {
        List<String> words = NameCodec.split(text, " ");
        words.removeIf(String::isEmpty);
        int end = 1;
        while (end < words.size() && !PREPOSITIONS.contains(words.get(end))) {
            end++;
        }
        List<String> keys = end == words.size()
                ? List.of()
                : OutlineParser.items(String.join(" ", words.subList(end + 1, words.size())));
        HeadlineCodec reader = new HeadlineCodec(words.subList(1, end));
        Function<List<Shape>, Headline> grammar = reader.grammarOf(words.get(0));
        try {
            Headline line = grammar.apply(keys.stream().map(ShapeCodec::parse).toList());
            OutlineNode node = new OutlineNode(line, reader.one(Engine.class));
            OutlineParser.require(reader.words.isEmpty() && line.keys().size() == keys.size(), "it has further words");
            return node;
        } catch (IllegalArgumentException unfamiliar) {
            return new OutlineNode(new UnfamiliarLine(String.join(" ", words)));
        }
    }

    private Function<List<Shape>, Headline> grammarOf(String operator) {
        OutlineParser.require(!words.isEmpty() || !Set.of("Scan", "Write").contains(operator), "it names no table");
        OutlineParser.require(words.size() > 1 || !operator.equals("Join"), "a join states its type and its strategy");
        return switch (operator) {
            case "Scan" -> keys -> new ScanLine(name(), format());
            case "Write" -> keys -> new WriteLine(name(), format(), one(Write.Mode.class));
            case "Input" -> keys -> new InputLine(one(Input.Kind.class));
            case "Reuse" -> keys -> new ReuseLine(one(Reused.class), keys);
            case "Filter" -> FilterLine::new;
            case "Join" ->
                keys -> new JoinLine(
                        one(JoinType.class), one(JoinStrategy.class), flag("null-aware"), flag("skew-split"), keys);
            case "Shuffle" -> keys -> new ShuffleLine(one(Spread.class), one(Tasks.class), keys);
            case "Repartition" ->
                keys -> new RepartitionLine(one(Spread.class), one(Tasks.class), flag("rebalance"), keys);
            case "Coalesce" -> keys -> new CoalesceLine(one(Tasks.class));
            case "ShuffleRead" -> keys -> new ShuffleReadLine(flag("coalesced"), flag("skew-split"), flag("local"));
            case "Aggregate" -> keys -> new AggregateLine(flag("partial"), one(Aggregate.Strategy.class), keys);
            case "Sort" -> keys -> new SortLine(!flag("local") && flag("global"), keys);
            case "Window" -> keys -> new WindowLine(flag("unpartitioned"), keys);
            case "GroupLimit" -> keys -> new GroupLimitLine(flag("partial"), keys);
            case "Limit" -> keys -> new LimitLine(one(Limit.Kind.class), keys);
            case "Expand" -> keys -> new ExpandLine(one(Expand.Purpose.class));
            case "Generate" -> keys -> new GenerateLine(name(), keys);
            case "Union" -> keys -> new UnionLine(flag("recursive"));
            case "Code" -> keys -> new CodeLine(one(OpaqueCode.Kind.class));
            case "State" -> keys -> new StateLine(one(Stateful.Kind.class), keys);
            case "Subquery" -> keys -> new SubqueryLine(one(Subquery.Kind.class));
            case "Command" -> keys -> flag("Job") ? PlainLine.JOB : new NamedLine(true, name());
            case "Operator" -> keys -> new NamedLine(false, name());
            default -> {
                Headline plain = Vocabulary.meaning(PlainLine.class, operator)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "\"" + Words.abbreviate(operator, QUOTED_WIDTH) + "\" is not an operator"));
                yield keys -> plain;
            }
        };
    }

    private boolean flag(String word) {
        return words.remove(word);
    }

    /** The constant that the next word stands for, or else the one that needs no word. */
    private <T> T one(Class<T> type) {
        Optional<T> said = Vocabulary.meaning(type, words.isEmpty() ? "" : words.peek());
        said.ifPresent(constant -> words.poll());
        return said.or(() -> Vocabulary.meaning(type, "")).orElseThrow(IllegalArgumentException::new);
    }

    private Name name() {
        OutlineParser.require(!words.isEmpty(), "a name is missing");
        return new Name(NameCodec.unquote(words.pop()));
    }

    private String format() {
        return words.isEmpty() || flag(Vocabulary.UNKNOWN) ? "" : name().value();
    }

    private static String format(String format) {
        return format.isEmpty() ? Vocabulary.UNKNOWN : NameCodec.quote(format);
    }

    private static String when(boolean holds, String word) {
        return holds ? word : "";
    }
}
