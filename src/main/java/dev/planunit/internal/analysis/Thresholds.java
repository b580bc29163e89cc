package dev.planunit.internal.analysis;

/** Every limit by which PlanUnit calls something small, large or too much. */
public final class Thresholds {
    /** The most that Spark broadcasts, whatever the hints. */
    public static final long LARGEST_BROADCAST_BYTES = 8L << 30;

    public static final long LARGEST_BROADCAST_ROWS = 512_000_000;

    /** The same where the keys do not fit one long. */
    public static final long LARGEST_KEYED_BROADCAST_ROWS = 357_913_941;

    /** Spark fails on a row or a buffer of 2 GB, and an estimate of half that is near enough. */
    public static final long LARGEST_ROW_BYTES = 1L << 30;

    /** Sixteen times what Spark gives a task that reads files. */
    public static final long LARGEST_TASK_BYTES = 2L << 30;

    /** Where all tasks of a shuffle are alike, none holds up the others, and they only have to fit their executors. */
    public static final long LARGEST_EVEN_TASK_BYTES = 8L << 30;

    /** From this size on, AQE takes a partition for skewed. */
    public static final long SKEWED_TASK_BYTES = 256L << 20;

    /** From this size on, a MERGE should not search all of its target. */
    public static final long LARGE_TARGET_BYTES = 100L << 30;

    /** A source of this share of the target's size is a full copy rather than a batch of changes. */
    public static final double FULL_SOURCE_SHARE = 0.25;

    /** Comparing pairs of rows is a hazard once it takes minutes of CPU time, and dwarfs reading the rows. */
    public static final long MOST_PAIRS = 10_000_000_000L;

    public static final long MOST_PAIRS_PER_ROW = 1_000;

    /** A write floods its table if it makes more files than this, and they are smaller than that on average. */
    public static final long MOST_SMALL_FILES = 10_000;

    public static final long SMALL_FILE_BYTES = 8L << 20;

    /** A write with about one file for each task is as fine-grained as its input, however small the files are. */
    public static final int MOST_FILES_PER_TASK = 2;

    /** Spark's default. A lower setting is taken for one that a test has made for speed. */
    public static final int USUAL_SHUFFLE_PARTITIONS = 200;

    /** A key has too few values for a shuffle if each of them fills this many partitions' share. */
    public static final int FEW_KEY_VALUES_FACTOR = 2;

    /** Rows that compress better than this still have to be sorted or written one by one, so they load a task as much. */
    public static final double BEST_COMPRESSION = 6;

    /** A test makes fewer rows than this in its code to stand in for production's, so their cost says nothing. */
    public static final long LARGEST_FIXTURE_ROWS = 10_000_000;

    /** An expression has exploded if it has this many calls, and each distinct one stands this often on average. */
    public static final long EXPLODED_CALLS = 40;

    public static final long EXPLODED_COPIES = 4;

    /** A filter that keeps more than this share of a column's values does not count as pruning. */
    public static final double NEARLY_ALL = 0.9;

    /** A partition filter may be this much wider than the one on the time, for late rows and time zones. */
    public static final int PARTITION_FILTER_MARGIN_DAYS = 45;

    /** What AQE aims to give one task. */
    public static final long ONE_TASK_BYTES = 64L << 20;

    public static final long ONE_TASK_ROWS = 99_999;

    /** So little that it is no load as a file or a partition, or compared with every row of a large table. */
    public static final long TINY_BYTES = 1L << 20;

    public static final long TINY_ROWS = 1_000;

    /** Below this, the size of an undeclared table says more about the number of its files than about its rows. */
    public static final long FIXTURE_BYTES = 256 << 10;

    /** So few tasks that most of any cluster waits for them. */
    public static final int FEW_TASKS = 4;

    /** An edit that leaves a coalesce no more tasks than this is worse, where the size of the data is unknown. */
    public static final int NARROW_COALESCE_TASKS = 8;

    /** By default, a plan is worse once its work grows by this factor, and by so many bytes. */
    public static final double COST_FACTOR = 1.5;

    public static final long NOTABLE_BYTES = 64L << 20;

    /** Rounding and noise can put two figures this far apart. */
    public static final double NOTICEABLE_FACTOR = 1.1;

    /** A costlier shape is worse from this factor on, where the estimate of its work rests on a guess. */
    public static final double GUESSED_COST_FACTOR = 1.2;

    /** Ending a hazard is worth anything less than this factor in work. */
    public static final double ENDED_HAZARD_FACTOR = 3;

    /** A scan that loses its pruning and selects this much more is worse, however large the rest of the job is. */
    public static final long LOST_PRUNING_BYTES = 1L << 30;

    /** AQE takes a partition for skewed only if it is this many times the median. */
    public static final int SKEW_FACTOR = 5;

    /** A run that writes fewer small files than this is a usual test, however small they are. */
    public static final int MANY_SMALL_FILES = 50;

    /** So many files in each partition show that the rows were not brought together before the write. */
    public static final int MANY_FILES_PER_PARTITION = 5;

    /** A join that multiplies its larger input by this has met keys that repeat on both sides. */
    public static final int JOIN_BLOW_UP_FACTOR = 10;

    /** Views and subqueries leave about this many analyzed operators for each physical one. */
    public static final int ANALYZED_PER_PHYSICAL_OPERATOR = 3;

    /** This many analyzed operators beyond that suggest a loop that adds one in each round. */
    public static final int SURPLUS_ANALYZED_OPERATORS = 20;

    /** Nobody writes a union of so many branches without a loop. */
    public static final int MANY_UNION_BRANCHES = 20;

    /** A plan of this size keeps the driver busy, however it came about. */
    public static final int MANY_PHYSICAL_OPERATORS = 1_000;

    /** HotSpot interprets a method with more bytecode than this. */
    public static final int JIT_LIMIT_BYTES = 8_000;

    /** Compiling is slow, and fewer calls than this do not fill a method. */
    public static final int CALLS_WORTH_COMPILING = 100;

    /** A scan or a cache that holds fewer columns than this in vain loses little. */
    public static final int SEVERAL_COLUMNS = 3;

    /** One or two more columns are an ordinary edit of a query. Lost pruning brings in all of them, or many. */
    public static final int MANY_ADDED_COLUMNS = 3;

    /** A limit sends its rows through one task, which takes no more than this with ease. */
    public static final int LARGE_LIMIT_ROWS = 100_000;

    /** From this many grouping sets on, aggregating before the rows are copied pays. */
    public static final int MANY_GROUPING_SETS = 4;

    /** An Expand that makes this many copies of each row is a finding, whatever it is for. */
    public static final int MANY_ROW_COPIES = 8;

    /** An estimate that may be this many times too high tells nothing. */
    public static final double WIDEST_USEFUL_RANGE = 1000;

    /** So many branches of a union over one table are a loop, which has another remedy than two scans have. */
    public static final int MANY_SCANNING_BRANCHES = 3;

    /** A table at this share of the broadcast threshold will soon outgrow it. */
    public static final double NEAR_BROADCAST_THRESHOLD = 0.8;

    /** From this many parses of one document on, parsing it once pays. */
    public static final int MANY_PARSES = 3;

    /** Where the declared size of a join's side is this many times Spark's figure, a broadcast budget goes by the former. */
    public static final int UNDERESTIMATE_FACTOR = 3;

    /** Task time varies by this much from run to run for no reason. */
    public static final long NOTABLE_TASK_MILLIS = 10_000;

    /** A snapshot gives a load as a percentage of its limit, so one above this is a hazard. */
    public static final double FULL_LOAD_PERCENT = 100;

    /** A load under this percentage of its limit is not worth a reader's time. */
    public static final double NOTABLE_LOAD_PERCENT = 10;

    /** A change is a main cause if it moves the work by this share of the most that one change does. */
    public static final double MAIN_CAUSE_SHARE = 0.25;

    /** A shuffle's rows that grow by this factor explain its growth, and are named as the cause. */
    public static final double MUCH_WIDER_ROWS_FACTOR = 3;

    /** A partition below AQE's threshold is skewed all the same if it holds this share of its shuffle. */
    public static final double DOMINANT_PARTITION_SHARE = 0.5;

    /** A cache is too wide if no more than this share of its columns is used. */
    public static final double USED_CACHED_SHARE = 0.5;

    private Thresholds() {}
}
