CREATE TABLE main.landing.order_events (order_id BIGINT, received_at TIMESTAMP, payload STRING, day DATE)
USING json PARTITIONED BY (day)
TBLPROPERTIES ('planunit.size' = '1 TB', 'planunit.partitions.day' = '2025-03-01..2025-03-31');

CREATE TABLE main.bronze.order_events (
  order_id BIGINT, received_at TIMESTAMP, payload STRING,
  received_on DATE GENERATED ALWAYS AS (CAST(received_at AS DATE)))
USING delta PARTITIONED BY (received_on)
TBLPROPERTIES (
  'planunit.size' = '4 TB', 'planunit.rows' = '9000000000', 'planunit.files' = '3650',
  'planunit.partitions.received_on' = '2024-04-01..2025-03-31',
  'planunit.column.order_id' = 'distinctCount=3000000000',
  'planunit.column.payload' = 'avgLen=1500');

CREATE TABLE main.bronze.customer_changes (customer_id BIGINT, segment STRING, city STRING, changed_on DATE)
USING delta PARTITIONED BY (changed_on)
TBLPROPERTIES ('planunit.size' = '20 GB', 'planunit.partitions.changed_on' = '2024-04-01..2025-03-31');

CREATE TABLE main.silver.orders (order_id BIGINT, customer_id BIGINT, region STRING, status STRING, order_date DATE)
USING delta PARTITIONED BY (order_date)
TBLPROPERTIES (
  'planunit.size' = '150 GB', 'planunit.rows' = '6000000000',
  'planunit.partitions.order_date' = '2023-04-01..2025-03-31',
  'planunit.column.order_id' = 'distinctCount=6000000000',
  'planunit.column.region' = 'distinctCount=12, avgLen=4',
  'planunit.column.status' = 'distinctCount=4, avgLen=7');

CREATE TABLE main.silver.order_items (order_id BIGINT, sku BIGINT, quantity INT, sold_on DATE, shipped_on DATE)
USING delta CLUSTER BY (sold_on)
TBLPROPERTIES (
  'planunit.size' = '300 GB', 'planunit.rows' = '18000000000',
  'planunit.column.order_id' = 'distinctCount=6000000000',
  'planunit.column.sku' = 'distinctCount=20000',
  'planunit.column.sold_on' = 'min=2023-04-01, max=2025-03-31',
  'planunit.column.shipped_on' = 'min=2023-04-01, max=2025-03-31');

CREATE TABLE main.silver.prices (sku BIGINT, region STRING, price DECIMAL(12,2)) USING delta
TBLPROPERTIES (
  'planunit.size' = '3 MB', 'planunit.rows' = '240000',
  'planunit.column.sku' = 'distinctCount=20000',
  'planunit.column.region' = 'distinctCount=12, avgLen=4');

CREATE TABLE main.silver.customers (
  customer_id BIGINT, segment STRING, city STRING, valid_from DATE, valid_to DATE, is_current BOOLEAN)
USING delta PARTITIONED BY (is_current)
TBLPROPERTIES (
  'planunit.size' = '120 GB', 'delta.enableDeletionVectors' = 'true',
  'planunit.partitions.is_current' = 'true, false', 'planunit.weights.is_current' = '1, 9');

CREATE TABLE main.gold.revenue (order_date DATE, region STRING, sku BIGINT, revenue DECIMAL(18,2))
USING delta PARTITIONED BY (order_date)
TBLPROPERTIES ('planunit.size' = '4 GB', 'planunit.partitions.order_date' = '2023-04-01..2025-03-31');

CREATE TABLE lake.web.clicks (day DATE, session_id BIGINT, page STRING)
USING iceberg PARTITIONED BY (bucket(16, session_id), day)
TBLPROPERTIES (
  'planunit.size' = '500 GB', 'planunit.rows' = '30000000000', 'planunit.partitions.day' = '2025-01-01..2025-03-31');

CREATE TABLE lake.web.sessions (day DATE, session_id BIGINT, country STRING)
USING iceberg PARTITIONED BY (bucket(16, session_id), day)
TBLPROPERTIES (
  'planunit.size' = '40 GB', 'planunit.rows' = '3000000000', 'planunit.partitions.day' = '2025-01-01..2025-03-31',
  'planunit.column.country' = 'distinctCount=200, avgLen=2');

CREATE TABLE lake.web.visits (day DATE, country STRING, clicks BIGINT)
USING iceberg PARTITIONED BY (day)
TBLPROPERTIES ('planunit.size' = '10 MB', 'planunit.partitions.day' = '2025-01-01..2025-03-31');
