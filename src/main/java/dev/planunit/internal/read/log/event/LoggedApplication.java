package dev.planunit.internal.read.log.event;

import com.google.gson.stream.JsonReader;
import dev.planunit.internal.read.log.file.BadLog;
import dev.planunit.internal.read.log.file.Event;
import dev.planunit.internal.read.log.file.EventLines;
import dev.planunit.internal.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows an application through its events. */
public final class LoggedApplication implements EventLines.Listener {
    private static final String EXECUTION_ID = "spark.sql.execution.id";
    private static final Pattern VERSION = Pattern.compile("\\d\\.\\d{1,2}[\\w.-]{0,40}");

    private final HeapBudget budget = new HeapBudget();
    private final MetricValues values = new MetricValues(budget);
    private final ExecutionTree executions = new ExecutionTree(budget, values);
    private final Set<String> gaps = new LinkedHashSet<>();
    private final Map<Long, LoggedExecution> byStage = new HashMap<>();
    private final Map<Long, LoggedExecution> byJob = new HashMap<>();
    private final Map<String, Long> cores = new HashMap<>();
    private final Map<Map<String, String>, Map<String, String>> sessions = new HashMap<>();
    private Map<String, String> environment = Map.of();
    private String version = "";
    private long nextDatabricksPart;
    private boolean sawEvent;
    private boolean started;
    private boolean ended;
    /** A job that goes on to another query has handled the failure of a statement, such as a probe for a table. */
    private boolean failedSinceLastQuery;

    @Override
    public void on(Event event) throws IOException {
        switch (event.type()) {
            case "SparkListenerTaskEnd" -> taskEnded(new TaskEvent(event.text()));
            case "SparkListenerStageSubmitted" -> stageStarted(StageEvent.ofStart(event.text()));
            case "SparkListenerStageCompleted" -> stageEnded(StageEvent.ofEnd(event.text()));
            case "SparkListenerJobStart" -> jobStarted(Event.json(event.text()));
            case "SparkListenerJobEnd" -> jobEnded(event.text());
            case "SparkListenerSQLExecutionStart" -> executionStarted(event.text());
            case "SparkListenerSQLAdaptiveExecutionUpdate" -> executions.update(event.text());
            case "SparkListenerSQLExecutionEnd" -> executionEnded(fields(event.text()));
            case "SparkListenerDriverAccumUpdates" -> driverMeasured(Event.json(event.text()));
            case "SparkListenerEnvironmentUpdate" -> environmentChanged(Event.json(event.text()));
            case "SparkListenerExecutorAdded" -> executorAdded(event.text());
            case "SparkListenerExecutorRemoved" ->
                cores.remove(fields(event.text()).getOrDefault("Executor ID", ""));
            case "SparkListenerLogStart", "DBCEventLoggingListenerMetadata" -> fileStarted(fields(event.text()));
            case "SparkListenerApplicationStart" -> applicationStarted();
            case "SparkListenerApplicationEnd" -> ended = true;
            default -> {}
        }
        sawEvent = true;
    }

    @Override
    public void onGap(String reason) {
        gaps.add(reason);
    }

    private static Map<String, String> fields(String event) throws IOException {
        return JsonFields.strings(Event.json(event), key -> true);
    }

    private void fileStarted(Map<String, String> fields) {
        String stated = fields.getOrDefault("Spark Version", "");
        version = VERSION.matcher(stated).matches() ? stated : version;
        long part = JsonFields.number(fields.getOrDefault("Rollover Number", ""));
        if (part > nextDatabricksPart && gaps.size() < 10) {
            gaps.add("its part " + nextDatabricksPart + " is missing");
        }
        nextDatabricksPart = Math.max(nextDatabricksPart, part + 1);
    }

    private void applicationStarted() throws BadLog {
        if (started) {
            throw new BadLog("a second application starts; give one log at a time");
        }
        started = true;
    }

    private void environmentChanged(JsonReader json) throws IOException {
        if (Event.find(json, "Spark Properties")) {
            environment = LoggedSettings.read(json);
        }
    }

    private void executorAdded(String event) throws IOException {
        JsonReader json = Event.json(event);
        if (Event.find(json, "Executor Info") && Event.find(json, "Total Cores")) {
            budget.take(200);
            cores.put(Words.abbreviate(fields(event).getOrDefault("Executor ID", ""), 40), json.nextLong());
        }
    }

    private void executionStarted(String event) throws IOException {
        PlanEvent start = PlanEvent.read(event);
        LoggedExecution execution = executions.start(start);
        execution.cores = cores.values().stream().mapToLong(Long::longValue).sum();
        execution.knowsSettings = start.settings() != null;
        execution.settings = settings(Objects.requireNonNullElse(start.settings(), Map.of()));
    }

    /** Queries with the same settings share one map. */
    private Map<String, String> settings(Map<String, String> ofSession) throws BadLog {
        Map<String, String> logged = new HashMap<>(environment);
        logged.putAll(ofSession);
        if (!sessions.containsKey(logged)) {
            budget.take(300L * (logged.size() + 10));
        }
        return sessions.computeIfAbsent(logged, first -> LoggedSettings.completed(logged, version));
    }

    private void executionEnded(Map<String, String> fields) throws IOException {
        LoggedExecution execution = executions.running(JsonFields.number(fields.getOrDefault("executionId", "")));
        // Before Spark 3.4 the event does not tell. AQE cancels jobs of a query that succeeds, but never the last.
        String error = fields.get("errorMessage");
        boolean failed = error == null ? execution != null && execution.lastJobFailed : !error.isEmpty();
        // Spark logs no start of a statement that fails in the optimizer.
        if (execution != null && execution.purpose.isAlwaysAQuery()) {
            failedSinceLastQuery = false;
        } else if (failed) {
            failedSinceLastQuery = true;
        }
        if (execution != null) {
            executions.end(execution, failed ? LoggedExecution.Outcome.FAILED : LoggedExecution.Outcome.SUCCEEDED);
            byStage.values().removeIf(execution::equals);
            byJob.values().removeIf(execution::equals);
        }
    }

    private void jobStarted(JsonReader json) throws IOException {
        long job = -1;
        List<Long> stages = new ArrayList<>();
        Map<String, String> properties = new HashMap<>();
        json.beginObject();
        while (json.hasNext()) {
            switch (json.nextName()) {
                case "Job ID" -> job = json.nextLong();
                case "Properties" -> properties.putAll(JsonFields.strings(json, key -> key.startsWith("spark.sql.")));
                case "Stage IDs" -> {
                    json.beginArray();
                    while (json.hasNext()) {
                        stages.add(json.nextLong());
                    }
                    json.endArray();
                }
                default -> json.skipValue();
            }
        }
        LoggedExecution execution = executions.running(JsonFields.number(properties.getOrDefault(EXECUTION_ID, "")));
        if (execution == null) {
            return;
        }
        budget.take(64L * stages.size());
        byJob.put(job, execution);
        stages.forEach(stage -> byStage.put(stage, execution));
        if (!execution.knowsSettings) {
            execution.knowsSettings = true;
            properties.keySet().removeIf(key -> !LoggedSettings.isRelevant(key));
            execution.settings = settings(LoggedSettings.kept(properties));
        }
    }

    private void jobEnded(String event) throws IOException {
        JsonReader json = Event.json(event);
        LoggedExecution execution = Event.find(json, "Job ID") ? byJob.remove(json.nextLong()) : null;
        if (execution != null) {
            execution.lastJobFailed = !event.contains("\"JobSucceeded\"");
        }
    }

    private @Nullable LoggedTasks tasksOf(long stage) {
        LoggedExecution execution = byStage.get(stage);
        return execution == null ? null : execution.tasks;
    }

    private void stageStarted(StageEvent start) throws BadLog {
        LoggedTasks tasks = tasksOf(start.id());
        if (tasks != null) {
            tasks.stageStarted(start);
        }
    }

    private void taskEnded(TaskEvent task) throws IOException {
        LoggedTasks tasks = tasksOf(task.stage());
        if (tasks != null) {
            tasks.taskEnded(task);
        }
    }

    private void stageEnded(StageEvent end) throws BadLog {
        LoggedTasks tasks = tasksOf(end.id());
        for (Accumulated metric : end.metrics()) {
            if (!metric.name().startsWith("internal.")) {
                values.put(metric.id(), tasks == null ? metric.value() : tasks.countedOnce(metric));
            }
        }
        LoggedExecution execution = byStage.get(end.id());
        if (execution != null && end.failed()) {
            // Spark may log the end of a job that fails only after that of its query. A job that recovers resets this.
            execution.lastJobFailed = true;
        }
        if (tasks != null && tasks.lacksTasksOf(end)) {
            gaps.add("it lacks the tasks of a stage, with their time and spill");
        }
    }

    private void driverMeasured(JsonReader json) throws IOException {
        if (Event.find(json, "accumUpdates")) {
            json.beginArray();
            while (json.hasNext()) {
                json.beginArray();
                values.put(json.nextLong(), json.nextLong());
                json.endArray();
            }
        }
    }

    /** Call it after the last event. Gives the executions that no other one runs, in the order of their start. */
    public List<LoggedExecution> finish() throws BadLog {
        if (!sawEvent) {
            throw new BadLog("it holds no whole Spark event");
        }
        // Databricks logs no end of the application.
        if (executions.areRunning() || (!ended && nextDatabricksPart == 0)) {
            gaps.add("it ends before the application does");
        }
        if (!started || executions.lacksSome()) {
            gaps.add("it lacks the start of " + (started ? "a statement" : "the application"));
        }
        if (failedSinceLastQuery) {
            gaps.add("a statement failed, and no query ran after it");
        }
        return executions.finish();
    }

    public MetricValues values() {
        return values;
    }

    /** Empty if the log does not tell. */
    public String sparkVersion() {
        return version;
    }

    public Optional<String> whyIncomplete() {
        return gaps.stream().findFirst();
    }
}
