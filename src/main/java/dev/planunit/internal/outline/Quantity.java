package dev.planunit.internal.outline;

/** What an outline measures of one operator. Snapshots hold the letters, so none of them may change. */
public enum Quantity {
    /** In proportion to task CPU time: as much as scanning so many bytes of Parquet. */
    WORK('w', Unit.BYTES),
    LEAST_WORK('l', Unit.BYTES),
    MOST_WORK('h', Unit.BYTES),
    /** The work if each filter and join whose effect is a guess kept as many rows as it can. */
    UNFILTERED_WORK('u', Unit.BYTES),
    /** 1 if its work rests on a statistic that is not declared. */
    GUESSED('g', Unit.COUNT),
    /** Those that it puts out. */
    ROWS('n', Unit.COUNT),
    READ('r', Unit.BYTES),
    SHUFFLED('s', Unit.BYTES),
    BROADCAST('b', Unit.BYTES),
    FILES('f', Unit.COUNT),
    LARGEST_TASK('t', Unit.BYTES),

    /** How near it is to each kind of hazard, which starts above 100. */
    TASK_LOAD('T', Unit.PERCENT),
    BROADCAST_LOAD('B', Unit.PERCENT),
    PAIR_LOAD('P', Unit.PERCENT),
    FILE_LOAD('F', Unit.PERCENT),
    ROW_LOAD('W', Unit.PERCENT),
    RESULT_LOAD('R', Unit.PERCENT),

    /** Those that a narrow coalesce leaves. */
    TASKS('k', Unit.COUNT),
    /** Spark's own estimates of a join's sides, if it broadcasts more than its threshold. */
    BUILT_SIDE('j', Unit.BYTES),
    STREAMED_SIDE('J', Unit.BYTES),

    /** What a scan's filters leave of a declared table before the query runs, each followed by all that it has. */
    DAYS('d', Unit.COUNT),
    ALL_DAYS('D', Unit.COUNT),
    PARTITIONS('a', Unit.COUNT),
    ALL_PARTITIONS('A', Unit.COUNT),
    SELECTED('x', Unit.BYTES),
    TABLE('X', Unit.BYTES),
    /** The first day that a scan asks for, counted from 1970. */
    FIRST_DAY('i', Unit.COUNT),
    /** A digest of the conditions by which it drops rows, with their constants. */
    CONDITIONS('c', Unit.COUNT),
    /** What the condition of an overwrite selects of a declared table. */
    REPLACED('o', Unit.BYTES);

    final char letter;
    public final Unit unit;

    Quantity(char letter, Unit unit) {
        this.letter = letter;
        this.unit = unit;
    }
}
