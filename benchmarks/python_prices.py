"""Prints the CPU time, in nanoseconds for each row, of the JVM and the Python workers in Python UDFs. Linux only."""

import contextlib
import glob
import os
import tempfile

import pandas as pd
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

ROWS = 600_000
ROUNDS = 3


def cpu_seconds():
    """Returns the CPU time of the processes in this session, which the JVM and its workers share."""
    ticks = 0
    for path in glob.glob("/proc/[0-9]*/stat"):
        with contextlib.suppress(OSError), open(path) as stat:
            fields = stat.read().rsplit(")", 1)[1].split()
            if int(fields[3]) == os.getsid(0):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def nanos_per_row(table, column):
    start = cpu_seconds()
    table.select(F.max(column)).collect()
    return (cpu_seconds() - start) * 1e9 / ROWS


def present(values: pd.Series) -> pd.Series:
    return values.notna()


spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", False).getOrCreate()
with tempfile.TemporaryDirectory() as folder:
    spark.range(0, ROWS, 1, 1).selectExpr(
        "id AS number",
        "repeat(md5(string(id)), 10) AS text",
        "transform(sequence(1, 8), n -> concat('tag', id % n)) AS tags",
        "transform(sequence(1, 4), n -> named_struct('a', string(id % n), 'b', string(n), 'c', id)) AS structs",
    ).write.parquet(f"{folder}/t")
    rows = spark.read.parquet(f"{folder}/t")
    functions = {
        "built-in": lambda column: F.hash(column),
        "Python": F.udf(lambda value: value is not None, "boolean"),
        "pandas": F.pandas_udf(present, "boolean"),
    }
    for name in rows.columns:
        for kind, function in functions.items():
            print(f"{min(nanos_per_row(rows, function(name)) for _ in range(ROUNDS)):8.0f}  {kind} on {name}")
