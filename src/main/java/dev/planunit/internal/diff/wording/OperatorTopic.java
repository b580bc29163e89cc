package dev.planunit.internal.diff.wording;

import dev.planunit.diff.ChangeKind;
import dev.planunit.internal.diff.match.MatchedNode;
import dev.planunit.internal.outline.Headline.AggregateLine;
import dev.planunit.internal.outline.Headline.CoalesceLine;
import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.ExpandLine;
import dev.planunit.internal.outline.Headline.FilterLine;
import dev.planunit.internal.outline.Headline.GroupLimitLine;
import dev.planunit.internal.outline.Headline.InputLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.LimitLine;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.RepartitionLine;
import dev.planunit.internal.outline.Headline.ReuseLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.ShuffleLine;
import dev.planunit.internal.outline.Headline.ShuffleReadLine;
import dev.planunit.internal.outline.Headline.SortLine;
import dev.planunit.internal.outline.Headline.StateLine;
import dev.planunit.internal.outline.Headline.SubqueryLine;
import dev.planunit.internal.outline.Headline.UnionLine;
import dev.planunit.internal.outline.Headline.WindowLine;
import dev.planunit.internal.outline.Headline.WriteLine;
import java.util.Map;

/** What a kind of operator is called, and the kind of change that its coming, going or other method is. */
public record OperatorTopic(String noun, ChangeKind kind) {
    private static final OperatorTopic ANY = new OperatorTopic("operator", ChangeKind.OTHER);
    private static final Map<Object, OperatorTopic> TOPICS = Map.ofEntries(
            topic(ScanLine.class, "scan", ChangeKind.SCAN),
            topic(WriteLine.class, "write", ChangeKind.OTHER),
            topic(InputLine.class, "input", ChangeKind.RDD_INPUT),
            topic(ReuseLine.class, "reuse", ChangeKind.OTHER),
            topic(FilterLine.class, "filter", ChangeKind.OTHER),
            topic(JoinLine.class, "join", ChangeKind.JOIN),
            topic(ShuffleLine.class, "shuffle", ChangeKind.SHUFFLE),
            topic(RepartitionLine.class, "repartition", ChangeKind.PARALLELISM),
            topic(CoalesceLine.class, "coalesce", ChangeKind.PARALLELISM),
            topic(ShuffleReadLine.class, "shuffle read", ChangeKind.OTHER),
            topic(AggregateLine.class, "aggregate", ChangeKind.AGGREGATION),
            topic(SortLine.class, "sort", ChangeKind.SORT),
            topic(WindowLine.class, "window", ChangeKind.WINDOW),
            topic(GroupLimitLine.class, "group limit", ChangeKind.GROUP_LIMIT),
            topic(LimitLine.class, "limit", ChangeKind.LIMIT),
            topic(ExpandLine.class, "Expand", ChangeKind.EXPAND),
            topic(UnionLine.class, "union", ChangeKind.OTHER),
            topic(CodeLine.class, "code", ChangeKind.USER_CODE),
            topic(StateLine.class, "state", ChangeKind.WATERMARK),
            topic(SubqueryLine.class, "subquery", ChangeKind.OTHER),
            topic(PlainLine.PROJECT, "projection", ChangeKind.OTHER),
            topic(PlainLine.BROADCAST, "broadcast", ChangeKind.OTHER),
            topic(PlainLine.CACHE, "cache", ChangeKind.OTHER),
            topic(PlainLine.SAMPLE, "sample", ChangeKind.OTHER),
            topic(PlainLine.JOB, "job", ChangeKind.OTHER));

    public static OperatorTopic of(MatchedNode node) {
        return node.is(InputLine.class) && !node.isRdd() ? ANY : TOPICS.getOrDefault(node.kind, ANY);
    }

    private static Map.Entry<Object, OperatorTopic> topic(Object operator, String noun, ChangeKind kind) {
        return Map.entry(operator, new OperatorTopic(noun, kind));
    }
}
