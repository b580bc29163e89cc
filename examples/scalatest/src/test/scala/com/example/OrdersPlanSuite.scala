package com.example

import dev.planunit.PlanAssertions.assertThatPlan
import dev.planunit.PlanSessions
import dev.planunit.plan.ExchangeKind.SinglePartition
import dev.planunit.rule.PlanRules
import dev.planunit.table.Tables
import org.scalatest.funsuite.AnyFunSuite

class OrdersPlanSuite extends AnyFunSuite {
  private val spark = PlanSessions.create()

  Tables
    .of(spark)
    .table("orders")
    .columns("amount DOUBLE, region STRING, day DATE")
    .partitionedBy("day")
    .partitionValues("day", "2025-01-01..2025-12-31")
    .size("1 TB")
    .declare()

  test("the daily totals read one day") {
    val totals = spark
      .table("orders")
      .where("day = '2025-03-03'")
      .groupBy("region")
      .sum("amount")

    assertThatPlan(totals)
      .hasNoExchange(SinglePartition)
      .scan("orders")
      .hasPartitionFilter("day")
    assertThatPlan(totals)
      .compliesWith(PlanRules.recommended())
      .matchesSnapshot("daily-totals")
  }

  test("a scan of everything fails") {
    assertThrows[AssertionError](
      assertThatPlan(spark.table("orders"))
        .scan("orders")
        .hasPartitionFilter("day")
    )
  }
}
