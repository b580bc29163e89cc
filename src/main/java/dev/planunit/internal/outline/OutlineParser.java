package dev.planunit.internal.outline;

import static dev.planunit.internal.outline.OutlinePrinter.BRANCH;
import static dev.planunit.internal.outline.OutlinePrinter.DETAIL;
import static dev.planunit.internal.outline.OutlinePrinter.INDENT;

import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one outline, line by line and without recursion. */
final class OutlineParser {
    private static final Pattern HEADER = Pattern.compile("(?i)" + Outline.HEADER + "([1-9]\\d{0,8})");
    private static final Pattern STATED_LEVEL = Pattern.compile("\\[(\\d{1,9})] +");
    private static final List<String> CONFLICT_MARKERS = List.of("<<<<<<<", "=======", ">>>>>>>", "|||||||");
    private static final Set<String> PREPOSITIONS = Set.of("on", "by", "of");
    private static final int QUOTED_WIDTH = 40;

    private final String origin;
    private final Map<String, List<String>> planDetails = new LinkedHashMap<>();
    private final List<OutlineNode> nodes = new ArrayList<>();
    /** The latest operator on each level, down to that of the latest line. */
    private final List<OutlineNode> latest = new ArrayList<>();

    private boolean headerRead;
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
            require(!nodes.isEmpty(), headerRead ? "it ends before the first operator" : "it is empty");
            nodes.forEach(this::checkInputs);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Cannot read " + origin + ", line " + lineNumber + ": " + e.getMessage(), e);
        }
        return new Outline(planDetails, nodes.get(0));
    }

    private void read(String line) {
        if (isIgnored(line)) {
            return;
        }
        require(!isConflictMarker(line), "it holds a merge-conflict marker; resolve the conflict first");
        if (!headerRead) {
            readHeader(line.strip());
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
        OutlineNode node = new OutlineNode(headline(branch ? body.substring(BRANCH.length()) : body), lineNumber);
        require(indent % INDENT == 0, "its indentation is not a multiple of " + INDENT + " spaces");
        attach(node, statedLevel >= 0 ? statedLevel : indent / INDENT + (branch ? 1 : 0), branch);
    }

    private void readHeader(String line) {
        Matcher header = HEADER.matcher(line);
        require(header.matches(), "an outline starts with \"" + Outline.HEADER + Outline.VERSION + "\"");
        require(
                Integer.parseInt(header.group(1)) <= Outline.VERSION,
                "it has format version " + header.group(1) + ", but this PlanUnit reads only up to version "
                        + Outline.VERSION + "; upgrade PlanUnit");
        headerRead = true;
    }

    private void readDetail(String text) {
        int colon = text.indexOf(':');
        require(colon > 0, "a detail has the form \"| label: item, item\"");
        String label = text.substring(0, colon).strip();
        List<String> items = items(text.substring(colon + 1));
        Map<String, List<String>> known =
                nodes.isEmpty() ? planDetails : nodes.get(nodes.size() - 1).details();
        require(!known.containsKey(label), "this detail stands twice");
        if (nodes.isEmpty()) {
            planDetails.put(label, items);
        } else {
            nodes.get(nodes.size() - 1).addDetail(label, items);
        }
    }

    private static Headline headline(String text) {
        List<String> words = Names.split(text, " ");
        words.removeIf(String::isEmpty);
        NodeKind kind = NodeKind.of(words.get(0))
                .orElseThrow(() -> new IllegalArgumentException(
                        "\"" + Words.abbreviate(words.get(0), QUOTED_WIDTH) + "\" is not an operator"));
        int end = 1;
        while (end < words.size() && !PREPOSITIONS.contains(words.get(end))) {
            end++;
        }
        require(end > 1 || (kind != NodeKind.SCAN && kind != NodeKind.WRITE), "it names no table");
        require(end > 2 || kind != NodeKind.JOIN, "a join states its type and its strategy");
        Headline headline = new Headline(kind, words.subList(1, end), "", List.of());
        return end == words.size()
                ? headline
                : headline.with(words.get(end), items(String.join(" ", words.subList(end + 1, words.size()))));
    }

    private static List<String> items(String text) {
        List<String> items = Names.split(text, ",");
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
            latest.get(branch ? level - 1 : level).addChild(node);
        }
        latest.subList(level, latest.size()).clear();
        latest.add(node);
        nodes.add(node);
    }

    private void checkInputs(OutlineNode node) {
        int inputs = 0;
        for (OutlineNode child : node.children()) {
            inputs += child.kind() == NodeKind.SUBQUERY ? 0 : 1;
        }
        NodeKind kind = node.kind();
        if (inputs < kind.minInputs() || inputs > kind.maxInputs()) {
            lineNumber = node.line();
            throw new IllegalArgumentException("this " + kind + " has " + Words.count(inputs, "input")
                    + (inputs < kind.minInputs()
                            ? " but needs " + kind.minInputs() + "; lines are missing"
                            : " but takes " + kind.maxInputs()));
        }
    }

    private static boolean isIgnored(String line) {
        return line.isBlank() || line.stripLeading().startsWith("#");
    }

    private static boolean isConflictMarker(String line) {
        for (String marker : CONFLICT_MARKERS) {
            if (line.startsWith(marker)) {
                return true;
            }
        }
        return false;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
