package dev.planunit.internal.read.log.event;

import com.google.gson.stream.JsonReader;
import dev.planunit.internal.read.log.file.Event;
import java.io.IOException;
import java.util.List;

/**
 * The start or the end of one attempt at a stage.
 *
 * @param tasks how many partitions this attempt has to compute
 * @param rdd the id of the RDD that the stage computes
 * @param metrics the totals of the metrics that its tasks added to, which include all earlier attempts
 */
record StageEvent(long id, long tasks, long rdd, boolean failed, List<Accumulated> metrics) {
    /** Reads no further than the first RDD, which is the stage's own. The others are those that it is made from. */
    static StageEvent ofStart(String event) throws IOException {
        return read(event, true);
    }

    static StageEvent ofEnd(String event) throws IOException {
        return read(event, false);
    }

    private static StageEvent read(String event, boolean untilRdd) throws IOException {
        JsonReader json = Event.json(event);
        if (!Event.find(json, "Stage Info")) {
            throw new IOException("the event has no stage");
        }
        long id = -1;
        long tasks = 0;
        boolean failed = false;
        List<Accumulated> metrics = List.of();
        json.beginObject();
        while (json.hasNext()) {
            String field = json.nextName();
            if (untilRdd && field.equals("RDD Info")) {
                return new StageEvent(id, tasks, firstRdd(json), failed, metrics);
            }
            switch (field) {
                case "Stage ID" -> id = json.nextLong();
                case "Number of Tasks" -> tasks = json.nextLong();
                case "Failure Reason" -> failed = !JsonFields.string(json).isEmpty();
                case "Accumulables" -> metrics = Accumulated.readAll(json);
                default -> json.skipValue();
            }
        }
        return new StageEvent(id, tasks, -1, failed, metrics);
    }

    private static long firstRdd(JsonReader json) throws IOException {
        json.beginArray();
        return json.hasNext() && Event.find(json, "RDD ID") ? json.nextLong() : -1;
    }
}
