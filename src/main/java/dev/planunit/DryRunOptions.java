package dev.planunit;

import dev.planunit.internal.spark.dryrun.DryRunSettings;
import dev.planunit.internal.spark.dryrun.DryRunSettings.GivenAnswer;
import dev.planunit.internal.text.Sizes;
import dev.planunit.internal.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a dry run cannot know from the declared tables. Immutable: each method returns new options.
 *
 * <pre>{@code
 * DryRunOptions options = DryRunOptions.defaults().withAnswer("max(day) of silver", "2025-03-01");
 * JobPlans plans = Plans.dryRun(spark, options, () -> IncrementalLoad.run(spark));
 * }</pre>
 */
public final class DryRunOptions {
    private final DryRunSettings settings;

    private DryRunOptions(DryRunSettings settings) {
        this.settings = settings;
    }

    /** Every answer is made up, nothing absent is stood in for, and a streaming query is refused. */
    public static DryRunOptions defaults() {
        return new DryRunOptions(DryRunSettings.NONE);
    }

    /**
     * Answers one of the job's queries. Several answers to one question are given in turn, and the last from then on. The
     * dry run fails if one is left over.
     *
     * @param question as {@link dev.planunit.plan.JobPlans#madeUpAnswers()} names it: {@code count of orders}, {@code isEmpty of orders}
     * @param answer a value, which is cast to the column's type; a {@code Row}; or a list with one of these, or a list
     *     of values, for each row. To {@code existence of} a path, {@code true} shows the job an empty file there
     */
    public DryRunOptions withAnswer(String question, @Nullable Object answer) {
        List<GivenAnswer> answers = new ArrayList<>(settings.answers());
        answers.add(new GivenAnswer(Words.requireText(question, "question"), answer));
        return new DryRunOptions(new DryRunSettings(
                answers,
                settings.confirmed(),
                settings.functions(),
                settings.connectors(),
                settings.microBatchBytes()));
    }

    /**
     * Says that the job skips no work after this question. Without that, checks on a job fail if no write follows a
     * made-up answer, or if the job finds no table or path where it looks, and does not create it. The failure prints
     * the call to add.
     *
     * <pre>{@code DryRunOptions.defaults().confirming("count of daily").confirming("existence of s3a://lake/tmp")}</pre>
     *
     * @param question as {@link dev.planunit.plan.JobPlans#madeUpAnswers()} names it. The dry run fails if the job
     *     never asks it
     */
    public DryRunOptions confirming(String question) {
        List<String> confirmed = new ArrayList<>(settings.confirmed());
        confirmed.add(Words.requireText(question, "question"));
        return new DryRunOptions(new DryRunSettings(
                settings.answers(),
                confirmed,
                settings.functions(),
                settings.connectors(),
                settings.microBatchBytes()));
    }

    /**
     * Stands in for a UDF that is registered only in production. It takes any arguments and is planned as a Scala UDF.
     *
     * @param returnType a SQL type, such as {@code STRING}
     */
    public DryRunOptions withFunction(String name, String returnType) {
        if (Words.requireText(name, "function name").contains(".")) {
            throw new IllegalArgumentException(
                    "Only a function that is called without a database can be stood in for, not " + name);
        }
        Map<String, String> functions = new HashMap<>(settings.functions());
        functions.put(name, Words.requireText(returnType, "return type"));
        return new DryRunOptions(new DryRunSettings(
                settings.answers(),
                settings.confirmed(),
                functions,
                settings.connectors(),
                settings.microBatchBytes()));
    }

    /** Stands in for a connector that is not on the class path, so that {@code write().format(format).save()} is planned. */
    public DryRunOptions withConnector(String format) {
        Set<String> connectors = new HashSet<>(settings.connectors());
        connectors.add(Words.requireText(format, "format"));
        return new DryRunOptions(new DryRunSettings(
                settings.answers(),
                settings.confirmed(),
                settings.functions(),
                connectors,
                settings.microBatchBytes()));
    }

    /**
     * Lets the job start streaming queries. Each plans one micro-batch, through {@code foreachBatch} if it has one, and
     * has then terminated.
     *
     * @param size of what each source delivers, such as {@code 500 MB}
     */
    public DryRunOptions withMicroBatch(String size) {
        long bytes = Sizes.parse(Words.requireText(size, "size"));
        if (bytes == 0) {
            throw new IllegalArgumentException("A micro-batch of the size 0 has nothing to plan");
        }
        return new DryRunOptions(new DryRunSettings(
                settings.answers(), settings.confirmed(), settings.functions(), settings.connectors(), bytes));
    }

    DryRunSettings settings() {
        return settings;
    }
}
