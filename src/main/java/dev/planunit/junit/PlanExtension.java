package dev.planunit.junit;

import dev.planunit.internal.run.Settings;
import dev.planunit.internal.spark.session.Sessions;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

final class PlanExtension implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == SparkSession.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = context.getRequiredTestClass();
        SparkSession spark = context.getStore(ExtensionContext.Namespace.create(PlanExtension.class))
                .getOrComputeIfAbsent(type, key -> new SparkSession[] {create(type)}, SparkSession[].class)[0];
        SparkSession.setActiveSession(spark);
        return spark;
    }

    private static SparkSession create(Class<?> type) {
        Map<String, String> settings = new HashMap<>();
        AnnotationSupport.findRepeatableAnnotations(type, SparkSetting.class)
                .forEach(setting -> settings.put(setting.key(), setting.value()));
        return Sessions.create(settings, Settings.fromSystem().outputDir());
    }
}
