package dev.planunit.internal.data;

/** A fault in a table declaration. The loader adds the file and the subject's line to the message. */
public final class BadDeclaration extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String subject;

    public BadDeclaration(String cause) {
        this("", cause);
    }

    /** The subject is the text at fault as it stands in the statement, such as a property's key. */
    public BadDeclaration(String subject, String cause) {
        super(cause);
        this.subject = subject;
    }

    public String subject() {
        return subject;
    }
}
