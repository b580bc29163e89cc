#!/bin/sh
# Records the job as it is and with a UDF in place of a built-in function, requires that diff tells the two apart, and
# runs the Python tests. It needs python and spark-submit from PySpark on the PATH. Arguments go to Maven.
set -eu
cd "$(dirname "$0")"
rm -rf target
mvn -B -q "$@" validate

record() {
  folder=$1
  shift
  spark-submit --master 'local[2]' --conf spark.driver.host=127.0.0.1 --conf spark.ui.enabled=false \
    --conf spark.log.level=ERROR --conf spark.sql.warehouse.dir=target/warehouse \
    --jars target/jars/planunit.jar \
    --conf spark.sql.queryExecutionListeners=dev.planunit.listener.PlanListener \
    --conf spark.planunit.dir="$folder" \
    revenue.py "$@"
}
planunit() {
  java -jar target/jars/planunit-cli.jar "$@"
}

record target/before
record target/again
record target/after --udf

# Runs the command line, which must report a regression or a finding.
finds() {
  status=0
  planunit "$@" || status=$?
  if [ "$status" -ne 1 ]; then
    echo "planunit $1 should exit with 1 for the UDF, but gave $status" >&2
    exit 1
  fi
}

planunit diff target/before target/again
planunit check target/before
finds diff target/before target/after
finds check target/after
finds report target/after

python -m unittest test_plans
