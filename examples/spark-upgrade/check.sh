#!/bin/sh
# Runs the suite on Spark 3.5, where it passes, and on 4.1, where the report must name three regressions and no other
# change. Arguments go to Maven.
set -eu
cd "$(dirname "$0")"
mvn -B -q "$@" test
mvn -B -q "$@" test -Pspark-4.1 -Dmaven.test.failure.ignore >target/spark-4.1.log 2>&1 || {
  cat target/spark-4.1.log
  exit 1
}
grep -v '^  - \*\*neutral\*\*' target/planunit/summary.md | diff -u expected-summary.md -
echo "Spark 4.1 makes the three known queries worse and changes no other."
