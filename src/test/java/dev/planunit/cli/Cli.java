package dev.planunit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One run of the command line. */
public record Cli(int status, String out, String err) {
    public static Cli run(Object... arguments) {
        return piping("", arguments);
    }

    static Cli piping(String input, Object... arguments) {
        return run(input, false, arguments);
    }

    static Cli onTerminal(Object... arguments) {
        return run("", true, arguments);
    }

    private static Cli run(String input, boolean colour, Object[] arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                colour);
        return new Cli(status, out.toString(), err.toString());
    }

    JsonObject json() {
        return JsonParser.parseString(out).getAsJsonObject();
    }
}
