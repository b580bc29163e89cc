package dev.planunit.internal.spark.project;

import dev.planunit.internal.spark.table.ddl.TableDeclarer;
import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.SparkSession;

/** The SQL files of a folder, and which of them makes the table or view of a name. */
public final class FileProject {
    private static final Pattern EXTENSION = Pattern.compile("(?i).*\\.(sql|hql)");
    private static final Pattern WORD = Pattern.compile("\\w+");

    private record Output(FileModel maker, List<String> name) {}

    private final SparkSession spark;

    /** By the last part of their names. */
    private final Map<String, List<Output>> outputs = new HashMap<>();

    private FileProject(SparkSession spark) {
        this.spark = spark;
    }

    /** Each file gets the parameters for its path within the folder. */
    public static List<SqlModel> read(
            SparkSession spark, Path folder, Function<List<String>, Map<String, Object>> parameters) {
        FileProject project = new FileProject(spark);
        List<SqlModel> models = new ArrayList<>();
        for (Path file : TextFiles.below(folder, EXTENSION)) {
            List<String> path = StreamSupport.stream(folder.relativize(file).spliterator(), false)
                    .map(Path::toString)
                    .toList();
            FileModel model = new FileModel(spark, project, file, path, parameters.apply(path));
            model.outputs()
                    .forEach(name -> project.outputs
                            .computeIfAbsent(key(name), key -> new ArrayList<>())
                            .add(new Output(model, name)));
            models.add(model);
        }
        if (models.isEmpty()) {
            throw new IllegalArgumentException(
                    "There is no .sql file in " + folder.toAbsolutePath() + " or below it, and no .hql file");
        }
        return models;
    }

    boolean mayName(String code, FileModel reader) {
        return WORD.matcher(code.toLowerCase(Locale.ROOT))
                .results()
                .flatMap(word -> outputs.getOrDefault(word.group(), List.of()).stream())
                .anyMatch(output -> output.maker != reader);
    }

    /** Empty if the test has declared the table at a size, which says more than an estimate. */
    Optional<FileModel> maker(List<String> name, FileModel reader) {
        List<Output> fitting = outputs.getOrDefault(key(name), List.of()).stream()
                .filter(output -> endAlike(output.name, name))
                .toList();
        if (fitting.isEmpty()
                || fitting.stream().anyMatch(output -> output.maker == reader && !reader.isView())
                || TableDeclarer.existsWithSize(spark, name)) {
            return Optional.empty();
        }
        List<FileModel> makers = fitting.stream()
                .map(Output::maker)
                .filter(maker -> maker != reader)
                .distinct()
                .toList();
        Optional<FileModel> writer =
                makers.stream().filter(maker -> !maker.isView()).findFirst();
        if (writer.isPresent() || makers.size() < 2) {
            return writer.or(() -> makers.stream().findFirst());
        }
        List<FileModel> inItsFolder = makers.stream()
                .filter(maker ->
                        name.size() > 1 && maker.path().stream().anyMatch(name.get(name.size() - 2)::equalsIgnoreCase))
                .toList();
        if (inItsFolder.size() != 1) {
            throw new IllegalArgumentException(reader.file() + " reads " + String.join(".", name) + ", which could be "
                    + Words.list(makers.stream().map(SqlModel::label).toList())
                    + ". Rename one, or declare the table.");
        }
        return Optional.of(inItsFolder.get(0));
    }

    private static boolean endAlike(List<String> one, List<String> other) {
        return IntStream.rangeClosed(1, Math.min(one.size(), other.size()))
                .allMatch(back -> one.get(one.size() - back).equalsIgnoreCase(other.get(other.size() - back)));
    }

    private static String key(List<String> name) {
        return name.get(name.size() - 1).toLowerCase(Locale.ROOT);
    }
}
