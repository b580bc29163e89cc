package dev.planunit.internal.read.log.event;

import com.google.gson.stream.JsonReader;
import dev.planunit.internal.read.log.file.BadLog;
import dev.planunit.internal.read.log.file.Event;
import dev.planunit.internal.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL executions of an application, each under the command that runs it. */
final class ExecutionTree {
    private static final int DEEPEST = 50;
    private static final int MOST_RUNNING = 10_000;

    private final HeapBudget budget;
    private final MetricValues values;
    private final Map<Long, LoggedExecution> all = new LinkedHashMap<>();
    private final TreeMap<Long, LoggedExecution> running = new TreeMap<>();

    ExecutionTree(HeapBudget budget, MetricValues values) {
        this.budget = budget;
        this.values = values;
    }

    LoggedExecution start(PlanEvent start) throws BadLog {
        LoggedExecution execution = new LoggedExecution(start);
        if (all.putIfAbsent(execution.id, execution) != null) {
            throw new BadLog("execution " + execution.id + " starts a second time; give each part of a log once");
        } else if (running.size() == MOST_RUNNING) {
            throw new BadLog("over " + Words.number(MOST_RUNNING) + " executions have started and not ended");
        }
        budget.take(400);
        if (execution.purpose != Purpose.BOOKKEEPING) {
            execution.first = pack(start);
        }
        execution.parent = running.descendingMap().values().stream()
                .filter(outer -> runs(outer, execution, start))
                .findFirst()
                .filter(outer -> Stream.iterate(outer, Objects::nonNull, above -> above.parent)
                                .count()
                        < DEEPEST)
                .orElse(null);
        if (execution.parent != null) {
            execution.parent.current = execution;
        }
        execution.tasks = new LoggedTasks(execution, values, budget);
        running.put(execution.id, execution);
        return execution;
    }

    /** Spark names only the outermost execution, and before 3.4 not even that. */
    private static boolean runs(LoggedExecution outer, LoggedExecution inner, PlanEvent start) {
        if (!outer.purpose.isCommand() || outer.id > inner.id) {
            return false;
        } else if (inner.rootId >= 0) {
            return outer.rootId == inner.rootId;
        }
        // Threads may write side by side from one line of code, and each runs one execution at a time.
        boolean waits = outer.current == null || outer.current.outcome != LoggedExecution.Outcome.UNFINISHED;
        boolean sameCall = outer.callStackHash == inner.callStackHash && outer.purpose != Purpose.WRITE;
        return waits && inner.purpose != Purpose.DELEGATED_WRITE && (sameCall || Purpose.isCalledByFormat(start));
    }

    private PackedEvent pack(PlanEvent event) throws BadLog {
        PackedEvent packed = new PackedEvent(event);
        budget.take(packed.size());
        return packed;
    }

    @Nullable
    LoggedExecution running(long id) {
        return running.get(id);
    }

    void update(String event) throws IOException {
        JsonReader json = Event.json(event);
        LoggedExecution execution = Event.find(json, "executionId") ? running.get(json.nextLong()) : null;
        if (execution != null && execution.first != null) {
            budget.take(event.length() - execution.update.length());
            execution.update = event;
        }
    }

    void end(LoggedExecution execution, LoggedExecution.Outcome outcome) throws BadLog {
        running.remove(execution.id);
        execution.outcome = outcome;
        LoggedTasks tasks = Objects.requireNonNull(execution.tasks);
        if (!execution.update.isEmpty()) {
            PlanEvent last = updated(execution);
            PartitionSpreads.record(last.root(), execution, tasks, values);
            budget.release(execution.update.length());
            execution.last = pack(last);
            execution.update = "";
        } else if (execution.first != null && !tasks.fetches().isEmpty()) {
            PartitionSpreads.record(execution.firstPlan().root(), execution, tasks, values);
        }
        tasks.release();
        execution.tasks = null;
    }

    private static PlanEvent updated(LoggedExecution execution) throws BadLog {
        try {
            return PlanEvent.read(execution.update);
        } catch (IOException | IllegalStateException | NumberFormatException e) {
            throw new BadLog("execution " + execution.id + " ends, and the last update of its plan is damaged");
        }
    }

    boolean areRunning() {
        return !running.isEmpty();
    }

    /** Whether the part of a write is there without the write. A query that fails to plan leaves bookkeeping behind. */
    boolean lacksSome() {
        return all.values().stream()
                .anyMatch(inner -> inner.wroteRows && inner.rootId >= 0 && !all.containsKey(inner.rootId));
    }

    List<LoggedExecution> finish() throws BadLog {
        for (LoggedExecution execution : List.copyOf(running.values())) {
            end(execution, LoggedExecution.Outcome.UNFINISHED);
        }
        List<LoggedExecution> roots = new ArrayList<>();
        for (LoggedExecution execution : all.values()) {
            // What runs while a statement is planned is logged before that statement.
            LoggedExecution parent = execution.parent != null || execution.rootId >= execution.id
                    ? execution.parent
                    : all.get(execution.rootId);
            boolean nests = parent != null && (parent == execution.parent || parent.rootId == parent.id);
            (parent != null && nests ? parent.nested : roots).add(execution);
        }
        return roots;
    }
}
