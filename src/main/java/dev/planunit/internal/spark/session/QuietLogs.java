package dev.planunit.internal.spark.session;

import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.DefaultConfiguration;
import org.apache.logging.log4j.core.config.LoggerConfig;

/** Keeps Spark from flooding the console of a project that has no logging configuration. One that has is left alone. */
final class QuietLogs {
    private static final List<String> TALKATIVE = List.of("org.apache", "DataNucleus", "hive");

    private QuietLogs() {}

    static void apply() {
        if (LogManager.getContext(false) instanceof LoggerContext context
                && context.getConfiguration() instanceof DefaultConfiguration) {
            Configuration configuration = context.getConfiguration();
            // Spark installs its own profile, at INFO, if it finds the root at Log4j's default of ERROR.
            configuration.getRootLogger().setLevel(Level.WARN);
            TALKATIVE.forEach(name -> configuration.addLogger(name, new LoggerConfig(name, Level.ERROR, true)));
            context.updateLoggers();
        }
    }
}
