CREATE TABLE orders (order_id BIGINT, customer_id BIGINT, status STRING, amount DECIMAL(10,2), order_date DATE)
USING parquet PARTITIONED BY (order_date)
TBLPROPERTIES ('planunit.size' = '2 TB', 'planunit.partitions.order_date' = '2023-01-01..2024-03-31');

CREATE TABLE order_items (order_id BIGINT, product_id BIGINT, quantity INT, price DOUBLE, store_code STRING)
USING parquet
TBLPROPERTIES ('planunit.size' = '900 GB');

CREATE TABLE customers (customer_id BIGINT, name STRING, country STRING)
USING parquet
TBLPROPERTIES ('planunit.size' = '6 MB');

CREATE TABLE members (member_id INT, country STRING)
USING parquet CLUSTERED BY (member_id) INTO 256 BUCKETS
TBLPROPERTIES ('planunit.size' = '300 GB');

CREATE TABLE legacy_accounts (member_ref STRING, tier STRING)
USING parquet
TBLPROPERTIES ('planunit.size' = '20 GB');
