package dev.planunit.internal.outline;

import static dev.planunit.internal.outline.OutlinePrinter.BRANCH;
import static dev.planunit.internal.outline.OutlinePrinter.DETAIL;
import static dev.planunit.internal.outline.OutlinePrinter.INDENT;

import dev.planunit.internal.outline.Headline.CodeLine;
import dev.planunit.internal.outline.Headline.InputLine;
import dev.planunit.internal.outline.Headline.JoinLine;
import dev.planunit.internal.outline.Headline.NamedLine;
import dev.planunit.internal.outline.Headline.PlainLine;
import dev.planunit.internal.outline.Headline.ReuseLine;
import dev.planunit.internal.outline.Headline.ScanLine;
import dev.planunit.internal.outline.Headline.StateLine;
import dev.planunit.internal.outline.Headline.SubqueryLine;
import dev.planunit.internal.outline.Headline.UnfamiliarLine;
import dev.planunit.internal.outline.Headline.UnionLine;
import dev.planunit.internal.outline.Headline.WriteLine;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one outline, line by line and without recursion. */
final class OutlineParser {
    private static final Pattern HEADER = Pattern.compile("(?i)" + OutlinePrinter.HEADER + "([1-9]\\d{0,8})");
    private static final Pattern STATED_LEVEL = Pattern.compile("\\[(\\d{1,9})] +");
    private static final Set<String> CONFLICT_MARKERS = Set.of("<<<<<<<", "=======", ">>>>>>>", "|||||||");
    private static final int MARKER_LENGTH = 7;
    private static final Set<Class<?>> TAKE_ANY_INPUTS =
            Set.of(CodeLine.class, StateLine.class, WriteLine.class, NamedLine.class, UnfamiliarLine.class);

    /** The labels of format 2 that told one query or revision from another. Nothing reads them any more. */
    private static final Set<String> DROPPED_LABELS =
            Set.of("selected by", "replaced by", "query", "planned on", "revision");

    private final String origin;
    private final Details planDetails = new Details();
    private final List<OutlineNode> nodes = new ArrayList<>();
    /** The latest operator on each level, down to that of the latest line. */
    private final List<OutlineNode> latest = new ArrayList<>();

    private Optional<Basis> basis = Optional.empty();
    private boolean hasCostLine;
    private boolean hasFigures;
    private int version;
    private int lineNumber;

    OutlineParser(String origin) {
        this.origin = origin;
    }

    static boolean startsWithHeader(String text) {
        return TextFiles.normalize(text)
                .lines()
                .filter(line -> !isIgnored(line) && !isConflictMarker(line))
                .limit(1)
                .anyMatch(line -> HEADER.matcher(line.strip()).matches());
    }

    Outline parse(String text) {
        if (text.length() > TextFiles.MAX_BYTES) {
            throw new IllegalArgumentException(
                    "Cannot read " + origin + ": it is larger than the limit of " + Sizes.format(TextFiles.MAX_BYTES));
        }
        try {
            for (Iterator<String> lines = TextFiles.normalize(text).lines().iterator(); lines.hasNext(); ) {
                lineNumber++;
                read(lines.next().stripTrailing());
            }
            lineNumber = Math.max(lineNumber, 1);
            require(!nodes.isEmpty(), version > 0 ? "it ends before the first operator" : "it is empty");
            nodes.forEach(this::checkInputs);
            require(hasFigures || !hasCostLine, "it has a cost, and ends before the line with the figures");
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Cannot read " + origin + ", line " + lineNumber + ": " + e.getMessage(), e);
        }
        return new Outline(version, planDetails, nodes.get(0), basis);
    }

    private void read(String line) {
        if (isIgnored(line)) {
            return;
        }
        require(!isConflictMarker(line), "it holds a merge-conflict marker; resolve the conflict first");
        if (version == 0) {
            readHeader(line.strip());
            return;
        }
        require(!hasFigures, "nothing may follow the figures");
        if (nodes.isEmpty() && line.startsWith(OutlinePrinter.COST)) {
            hasCostLine = true;
            return;
        } else if (line.startsWith(FigureCodec.LABEL)) {
            basis = FigureCodec.read(line, nodes);
            hasFigures = true;
            return;
        }
        String body = line.stripLeading();
        int indent = line.length() - body.length();
        require(line.lastIndexOf('\t', indent) < 0, "it is indented with a tab; use spaces");
        int statedLevel = -1;
        if (body.startsWith("[")) {
            Matcher stated = STATED_LEVEL.matcher(body);
            if (stated.lookingAt()) {
                statedLevel = Integer.parseInt(stated.group(1));
                body = body.substring(stated.end());
            }
        }
        if (body.startsWith(DETAIL)) {
            readDetail(body.substring(DETAIL.length()));
            return;
        }
        boolean branch = body.startsWith(BRANCH);
        OutlineNode node = HeadlineCodec.parse(branch ? body.substring(BRANCH.length()) : body);
        node.line = lineNumber;
        require(indent % INDENT == 0, "its indentation is not a multiple of " + INDENT + " spaces");
        attach(node, statedLevel >= 0 ? statedLevel : indent / INDENT + (branch ? 1 : 0), branch);
    }

    private void readHeader(String line) {
        Matcher header = HEADER.matcher(line);
        require(header.matches(), "an outline starts with \"" + OutlinePrinter.HEADER + Outline.VERSION + "\"");
        require(
                Integer.parseInt(header.group(1)) <= Outline.VERSION,
                "it has format version " + header.group(1) + ", but this PlanUnit reads only up to version "
                        + Outline.VERSION + "; upgrade PlanUnit");
        version = Integer.parseInt(header.group(1));
    }

    private void readDetail(String text) {
        int colon = text.indexOf(':');
        require(colon > 0, "a detail has the form \"| label: item, item\"");
        String label = text.substring(0, colon).strip();
        if (label.equals(OutlinePrinter.SELECTS) || DROPPED_LABELS.contains(label)) {
            // The figures hold what a scan selects.
            return;
        }
        List<String> items = items(text.substring(colon + 1));
        OutlineNode node = nodes.isEmpty() ? null : nodes.get(nodes.size() - 1);
        if (version < 3 && label.equals("declarations")) {
            basis = Optional.of(Basis.NOT_KEPT);
        } else if (version < 3 && node != null && (label.equals("cost") || label.equals("data"))) {
            items.forEach(item -> FigureCodec.readOfFormat2(item, node));
        } else {
            DetailCodec.read(label, items, node == null ? planDetails : node.details());
        }
    }

    static List<String> items(String text) {
        List<String> items = NameCodec.split(text, ",");
        require(!items.contains(""), "an item of its list is missing");
        return items;
    }

    private void attach(OutlineNode node, int level, boolean branch) {
        if (nodes.size() == Outline.MAX_OPERATORS) {
            throw new IllegalArgumentException(
                    "it has more than the limit of " + Words.count(Outline.MAX_OPERATORS, "operator"));
        }
        if (nodes.isEmpty()) {
            require(level == 0 && !branch, "the first operator must not be indented");
        } else {
            require(
                    branch ? level >= 1 && level <= latest.size() : level == latest.size() - 1,
                    "its indentation does not fit the operator above it");
            latest.get(branch ? level - 1 : level).children().add(node);
        }
        latest.subList(level, latest.size()).clear();
        latest.add(node);
        nodes.add(node);
    }

    private void checkInputs(OutlineNode node) {
        int inputs = 0;
        for (OutlineNode child : node.children()) {
            inputs += child.headline() instanceof SubqueryLine ? 0 : 1;
        }
        Headline line = node.headline();
        boolean isLeaf = line instanceof ScanLine || line instanceof InputLine || line instanceof ReuseLine;
        boolean takesAny = TAKE_ANY_INPUTS.contains(line.getClass()) || line == PlainLine.JOB;
        boolean mayLack = isLeaf || takesAny || line == PlainLine.CACHE || line instanceof SubqueryLine;
        int least = line instanceof JoinLine ? 2 : mayLack ? 0 : 1;
        int most = isLeaf ? 0 : takesAny || line instanceof UnionLine ? Integer.MAX_VALUE : Math.max(1, least);
        if (inputs < least || inputs > most) {
            lineNumber = node.line();
            throw new IllegalArgumentException(
                    "this " + NameCodec.split(node.toString(), " ").get(0) + " has " + Words.count(inputs, "input")
                            + (inputs < least ? " but needs " + least + "; lines are missing" : " but takes " + most));
        }
    }

    private static boolean isConflictMarker(String line) {
        return line.length() >= MARKER_LENGTH && CONFLICT_MARKERS.contains(line.substring(0, MARKER_LENGTH));
    }

    private static boolean isIgnored(String line) {
        return line.isBlank() || line.stripLeading().startsWith("#");
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
