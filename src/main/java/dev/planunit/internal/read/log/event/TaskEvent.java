package dev.planunit.internal.read.log.event;

import com.google.gson.stream.JsonReader;
import dev.planunit.internal.read.log.file.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The end of one attempt at a task. These events make up most of a log, so their text is searched for the few wanted
 * fields instead of being parsed. A number that the event lacks is -1.
 */
final class TaskEvent {
    private final String text;
    /** Where the figures start that Spark keeps for every task, also when it logs no accumulators for them. */
    private final int taskMetrics;

    TaskEvent(String text) {
        this.text = text;
        int found = text.lastIndexOf("\"Task Metrics\"");
        taskMetrics = found < 0 ? text.length() : found;
    }

    long stage() {
        return number("\"Stage ID\"", 0);
    }

    long stageAttempt() {
        return number("\"Stage Attempt ID\"", 0);
    }

    /** The task's position among those that its attempt of the stage had to run. */
    long index() {
        return number("\"Index\"", 0);
    }

    /** Spark logs the partition from 3.3 on. */
    long partition() {
        return number("\"Partition ID\"", 0);
    }

    boolean succeeded() {
        return endedBy("Success");
    }

    /** Spark kills the tasks that it no longer needs, and ends a task a second time when its output is lost. */
    boolean wasWithdrawn() {
        return endedBy("TaskKilled") || endedBy("Resubmitted");
    }

    private boolean endedBy(String reason) {
        return text.startsWith('"' + reason + '"', valueOf("\"Reason\"", 0));
    }

    boolean writesShuffle() {
        return text.startsWith("\"ShuffleMapTask\"", valueOf("\"Task Type\"", 0));
    }

    long millis() {
        return number("\"Executor Run Time\"", taskMetrics);
    }

    long bytesSpilled() {
        return number("\"Memory Bytes Spilled\"", taskMetrics);
    }

    long rowsWritten() {
        return number("\"Records Written\"", taskMetrics);
    }

    /** Returns the amount that the task added to the metrics of these names, which are found by a part that they share. */
    List<Accumulated> metricsNamed(String sharedPart, List<String> names) throws IOException {
        List<Accumulated> found = new ArrayList<>(2);
        for (int at = text.indexOf(sharedPart); at >= 0; at = text.indexOf(sharedPart, at)) {
            int from = text.lastIndexOf('{', at);
            at = text.indexOf('}', at) + 1;
            Accumulated metric = Accumulated.read(Event.json(text.substring(Math.max(0, from), at)));
            if (metric.update() > 0 && names.contains(metric.name())) {
                found.add(metric);
            }
        }
        return found;
    }

    List<Accumulated> metricsNamed(String name) throws IOException {
        return metricsNamed(name, List.of(name));
    }

    List<Accumulated> allMetrics() throws IOException {
        JsonReader json = Event.json(text);
        if (Event.find(json, "Task Info") && Event.find(json, "Accumulables")) {
            return Accumulated.readAll(json);
        }
        return List.of();
    }

    private long number(String quotedName, int from) {
        int start = valueOf(quotedName, from);
        int end = start;
        while (end < text.length() && Character.isDigit(text.charAt(end))) {
            end++;
        }
        return JsonFields.number(text.substring(start, end));
    }

    /** Gives the position of a field's value, or the end of the text if there is no such field. */
    private int valueOf(String quotedName, int from) {
        int name = text.indexOf(quotedName, from);
        if (name < 0) {
            return text.length();
        }
        int at = name + quotedName.length();
        while (text.startsWith(":", at) || text.startsWith(" ", at)) {
            at++;
        }
        return at;
    }
}
