-- Production's tables at production's size. No data is written or read.
CREATE TABLE orders (order_id BIGINT, customer_id BIGINT, amount DECIMAL(12,2), ordered_at TIMESTAMP, event_date DATE)
USING parquet PARTITIONED BY (event_date)
TBLPROPERTIES (
  'planunit.size' = '2 TB',
  'planunit.partitions.event_date' = '2023-01-01..2025-12-30',
  'planunit.column.ordered_at' = 'min=2023-01-01, max=2025-12-31');

CREATE TABLE customers (id BIGINT, segment STRING, name STRING, address STRING, notes STRING)
USING parquet
TBLPROPERTIES ('planunit.size' = '20 MB');
