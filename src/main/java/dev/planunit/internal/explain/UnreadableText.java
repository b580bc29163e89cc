package dev.planunit.internal.explain;

/** Why a text is no plan, and where. {@link ExplainParser} adds the text's name. */
final class UnreadableText extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnreadableText(int line, String problem) {
        super("line " + line + ": " + problem);
    }
}
