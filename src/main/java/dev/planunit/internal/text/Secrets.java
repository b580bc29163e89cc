package dev.planunit.internal.text;

import java.util.regex.Pattern;

/** Removes credentials from text that comes from a URL, an option list or another library's message. */
public final class Secrets {
    // Up to the last @ of the authority, since passwords hold @ too. Azure puts the container there, which is no
    // secret.
    private static final Pattern USER_INFO =
            Pattern.compile("(?<!abfs|abfss|wasb|wasbs)://(?:[^\\s/@:]*+:[^\\s@]*+@|[^\\s/@]*+@)(?:[^\\s/@]*+@)*+");
    private static final Pattern ORACLE_LOGIN = Pattern.compile("(?i)(jdbc:oracle:\\w+:)[^\\s@/]*+/[^\\s@]*+@");
    private static final Pattern SECRET_OPTION = Pattern.compile(
            "(?i)((?:passw(?:or)?d|pwd|secret|token|credentials?|signature|(?<![a-z])sig|(?:access|account|api|private)[._-]?key)"
                    + "[\\w.-]{0,100}+['\"]?\\s{0,3}(?:=|->)\\s{0,3})(?:\\{[^}]*+}|'[^']*+'|\"[^\"]*+\"|[^\\s;&]++)");

    private Secrets() {}

    public static String redact(String text) {
        if (text.indexOf('@') < 0 && text.indexOf('=') < 0 && !text.contains("->")) {
            return text;
        }
        String redacted = USER_INFO.matcher(text).replaceAll("://");
        redacted = ORACLE_LOGIN.matcher(redacted).replaceAll("$1@");
        return SECRET_OPTION.matcher(redacted).replaceAll("$1***");
    }
}
