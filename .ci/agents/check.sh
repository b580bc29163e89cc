#!/usr/bin/env bash
# Runs the orders-pipeline example twice beside the agents of JaCoCo and Mockito, in two forks at a time.
# The report of each run must have the results of both forks, and none of the run before.
set -euo pipefail
cd "$(dirname "$0")"
rm -rf target
mkdir target
cp -r pom.xml ../../examples/orders-pipeline/src target
cp MockedClockTest.java target/src/test/java/com/example/orders
cd target
rm -r src/test/resources/plans

run() {
  mvn -B -q test -Dtest='RevenueJobTest#weekly,MockedClockTest' "$@"
}

expect_report() {
  head -n 1 target/planunit/summary.md | diff <(echo "### PlanUnit: $1") -
  for test in RevenueJobTest MockedClockTest; do
    grep -q "$test/weekly" target/planunit/report.html
  done
  test -s target/jacoco.exec
}

run -Dplanunit.update
expect_report "2 plans new; no new rule violation in 1 check"

sed -i.old 's/monday, monday.plusDays(6)/monday.minusYears(1), monday/' src/main/java/com/example/orders/RevenueJob.java
if run >test.log 2>&1; then
  echo "The edit should have failed the tests" >&2
  exit 1
fi
expect_report "2 of 2 plans got worse; no new rule violation in 1 check"
