package dev.planunit.internal.spark.session;

import dev.planunit.internal.jvm.Jvm;
import dev.planunit.internal.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What one class or test sees of a session. It starts as its parent left things, and its changes end with it.
 *
 * <p>A scope normally uses its parent's very session, so that one kept in a field, and every Dataset made from it, is
 * isolated as well. Scopes on one session take turns: whoever takes the turn saves the state of the one before and
 * restores its own. A new scope has the turn. Leave it before waiting for another scope, and none can deadlock.
 */
public final class SessionScope implements AutoCloseable {
    /** What scopes take turns on: a session, or for Hive the JVM's one metastore. */
    private static final class Stage {
        // Not a lock, since @Timeout moves a test to another thread.
        final Semaphore turn = new Semaphore(1, true);

        @Nullable
        SessionScope showing;

        /** The metastore as sessions outside any scope left it. */
        @Nullable
        Saved idle;
    }

    private final IsolatedSession session;
    private final SparkSettings settings;
    private final Stage stage;
    private final @Nullable SessionScope parent;
    private final Map<?, ?> earlierStreams;
    private final Runnable leaveContext;
    private final AtomicBoolean hasTurn = new AtomicBoolean();

    /** This scope's state while another is showing. */
    private @Nullable Saved saved;
    /** The session as it was created; null for a fork, which starts with what its parent made. */
    private @Nullable Saved blank;

    private SessionScope(IsolatedSession session, SparkSettings settings, @Nullable SessionScope parent) {
        this.session = session;
        this.settings = settings;
        this.parent = parent;
        this.stage =
                parent != null ? parent.stage : settings.usesHive() ? Jvm.part(Stage.class, Stage::new) : new Stage();
        this.blank = parent != null ? parent.blank : null;
        this.earlierStreams = session.streams();
        this.leaveContext = SharedContext.enter(spark().sparkContext());
    }

    /** A scope on a new session. */
    public static SessionScope open(SparkSettings settings, Path outputDir) {
        return new SessionScope(IsolatedSession.create(settings, outputDir), settings, null).start(scope -> {
            scope.session.emptyTheMetastore();
            scope.blank = scope.session.save();
        });
    }

    /**
     * A scope inside this one, which must not have the turn.
     *
     * @param own the settings that it adds
     * @param concurrent whether to give it a session of its own where that changes no plan, so that it need not wait
     */
    public SessionScope child(SparkSettings own, boolean concurrent) {
        SparkSettings all = settings.overriddenBy(own);
        List<String> statics = staticChanges(own);
        boolean separate = !statics.isEmpty() || (concurrent && !all.usesHive());
        SessionScope inPlace = null;
        // Not takeTurn, since several threads may be opening children of this scope.
        stage.turn.acquireUninterruptibly();
        try {
            show();
            if (!separate || blank == null || !blank.isCurrent()) {
                if (separate && !all.usesHive() && session.canFork()) {
                    return new SessionScope(session.fork(all), all, null).start(fork -> fork.apply(own));
                } else if (!statics.isEmpty()) {
                    throw new IllegalStateException("Setting " + Words.list(statics) + " takes a new session, to which"
                            + " what the class has created cannot be carried over. Set it on the top-level class.");
                }
                inPlace = handOver(new SessionScope(session, all, this));
            }
        } finally {
            if (inPlace == null) {
                stage.turn.release();
            }
        }
        return inPlace == null ? open(all, session.outputDir()) : inPlace.start(child -> child.apply(own));
    }

    /** The settings among these that only a new session can take. */
    public List<String> staticChanges(SparkSettings wanted) {
        return wanted.staticChangesTo(spark().sessionState().conf());
    }

    public SparkSession spark() {
        return session.spark();
    }

    /** Whether anything differs from the parent's state. Ask while having the turn. */
    public boolean hasChanges() {
        return parent == null || !Objects.requireNonNull(parent.saved).isCurrent();
    }

    /** Waits until the session is free and puts it into this scope's state. False if this scope had the turn. */
    public boolean takeTurn() {
        if (hasTurn.get()) {
            return false;
        }
        stage.turn.acquireUninterruptibly();
        hasTurn.set(true);
        try {
            show();
        } catch (Throwable e) {
            leaveTurn();
            throw e;
        }
        return true;
    }

    public void leaveTurn() {
        if (hasTurn.getAndSet(false)) {
            stage.turn.release();
        }
    }

    private void show() {
        SessionScope former = stage.showing;
        if (former == this) {
            return;
        } else if (former != null) {
            former.saved = former.session.save();
        } else if (settings.usesHive()) {
            stage.idle = session.saveTables();
        }
        stage.showing = this;
        if (saved != null) {
            saved.restore();
        }
    }

    private SessionScope handOver(SessionScope child) {
        saved = session.save();
        stage.showing = child;
        child.hasTurn.set(true);
        return child;
    }

    private SessionScope start(Consumer<SessionScope> setUp) {
        try {
            takeTurn();
            setUp.accept(this);
            return this;
        } catch (Throwable e) {
            try {
                close();
            } catch (Throwable also) {
                e.addSuppressed(also);
            }
            throw e;
        }
    }

    private void apply(SparkSettings own) {
        session.apply(own.keys(), settings);
    }

    @Override
    public void close() {
        try {
            takeTurn();
            session.stopStreamsOtherThan(earlierStreams);
            stage.showing = parent;
            Saved next = parent != null ? parent.saved : stage.idle;
            if (next != null) {
                next.restore();
            }
        } finally {
            leaveTurn();
            leaveContext.run();
            if (parent == null) {
                session.close();
            }
        }
    }
}
