-- The sales tables; sizes as in production.
CREATE TABLE sales.orders (order_id BIGINT, customer_id BIGINT, amount DECIMAL(12,2), event_date DATE, region STRING)
USING parquet PARTITIONED BY (event_date, region)
TBLPROPERTIES (
  'planunit.size' = '2 TB',
  'planunit.rows' = '9000000000',
  'planunit.partitions.event_date' = '2023-01-01..2025-12-31',
  'planunit.partitions.region' = 'eu, us, apac',
  'planunit.column.customer_id' = 'distinctCount=400000, nullCount=0, min=1, max=400000');

CREATE TABLE sales.customers (id BIGINT, segment STRING) USING parquet
TBLPROPERTIES ('planunit.size' = '8 MB');
