package dev.planunit.internal.read.log.event;

import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An entry in the {@code Accumulables} of a task or stage. A figure that is missing or no count is -1. */
record Accumulated(long id, String name, long update, long value) {
    private static final String SPARK_2_SUFFIX = " total (min, med, max)";

    static List<Accumulated> readAll(JsonReader json) throws IOException {
        List<Accumulated> all = new ArrayList<>();
        json.beginArray();
        while (json.hasNext()) {
            all.add(read(json));
        }
        json.endArray();
        return all;
    }

    static Accumulated read(JsonReader json) throws IOException {
        long id = -1;
        String name = "";
        long update = -1;
        long value = -1;
        json.beginObject();
        while (json.hasNext()) {
            switch (json.nextName()) {
                case "ID" -> id = json.nextLong();
                case "Name" -> name = plainName(JsonFields.string(json));
                case "Update" -> update = JsonFields.number(json);
                case "Value" -> value = JsonFields.number(json);
                default -> json.skipValue();
            }
        }
        json.endObject();
        return new Accumulated(id, name, update, value);
    }

    static String plainName(String name) {
        return name.endsWith(SPARK_2_SUFFIX) ? name.substring(0, name.length() - SPARK_2_SUFFIX.length()) : name;
    }
}
