package dev.planunit.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.planunit.internal.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * The report as one page that needs no other file. The report is embedded as JSON, in which gson writes each character
 * that means something in HTML as an escape, and the page's script makes text nodes of it.
 */
public final class HtmlPage {
    private HtmlPage() {}

    public static String of(Report report) {
        Gson gson = new Gson();
        JsonObject data = ReportJson.tree(report);
        List<String> diagrams =
                report.plans().parallelStream().map(Diagrams::json).toList();
        return resource("page.html")
                .formatted(
                        resource("page.css"),
                        gson.toJson(data),
                        "[" + String.join(",\n", diagrams) + "]",
                        resource("diagram.js"),
                        resource("page.js"));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
            return TextFiles.read(in, name);
        } catch (IOException e) {
            throw TextFiles.failure("read", name, e);
        }
    }
}
