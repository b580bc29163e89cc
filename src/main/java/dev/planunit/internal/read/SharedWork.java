package dev.planunit.internal.read;

import dev.planunit.internal.model.Operator;
import dev.planunit.internal.model.node.ProjectNode;
import dev.planunit.internal.model.node.ReuseNode;
import dev.planunit.internal.model.node.SubqueryNode;
import dev.planunit.plan.Codegen;
import dev.planunit.plan.Expression;
import dev.planunit.plan.Fact;
import dev.planunit.plan.Node;
import dev.planunit.plan.Project;
import dev.planunit.plan.Reuse;
import dev.planunit.plan.Subquery;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The nodes around work that several places in a plan use. The first place holds it, and the others reuse it. */
public final class SharedWork {
    private static final String RENAME = "Rename";

    private SharedWork() {}

    /** For a node that does no work of its own, and so runs in the engine of the work that it refers to. */
    public static Operator.Builder standingFor(Node work, String name) {
        return Operator.named(name).codegen(Fact.of(Codegen.BOUNDARY)).engine(work.engine());
    }

    public static Reuse reuse(String name, Node work, List<Expression> aliases) {
        return new ReuseNode(
                standingFor(work, name)
                        .expressions(aliases)
                        .estimate(work.estimate())
                        .build(),
                work);
    }

    public static Subquery reuse(Subquery work) {
        List<Node> reuse = List.of(reuse("ReusedSubquery", work, List.of()));
        return new SubqueryNode(
                standingFor(work, "ReusedSubquery").children(reuse).build(), work.kind());
    }

    /** Holds the work at a place that Spark marks as a reuse, and gives its columns the ids of that place. */
    public static Node rename(Node work, List<Expression> aliases) {
        return new ProjectNode(standingFor(work, RENAME)
                .children(List.of(work))
                .expressions(aliases)
                .build());
    }

    public static boolean isRename(Node node) {
        return node instanceof Project && node.name().equals(RENAME);
    }

    /** Of the aliases that define a cache's columns, those that one scan of it puts out. */
    public static List<Expression> cachedColumns(List<Expression> aliases, List<Expression> output) {
        Set<Long> used = output.stream().map(Expression::id).collect(Collectors.toSet());
        return aliases.stream().filter(alias -> used.contains(alias.id())).toList();
    }
}
