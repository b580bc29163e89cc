-- 262 MB in 56 partitions
CREATE TABLE `lake`.`events` (
  `event_id` BIGINT,
  `ts` TIMESTAMP,
  `user_id` BIGINT,
  `session_id` STRING,
  `event_type` STRING,
  `country` STRING,
  `device` STRING,
  `product_id` INT,
  `duration_ms` INT,
  `url` STRING,
  `user_agent` STRING,
  `payload` STRING,
  `tags` ARRAY<STRING>,
  `day` DATE)
USING parquet
PARTITIONED BY (`day`)
LOCATION 's3a://lake/events'
TBLPROPERTIES (
  'planunit.size' = '5501530140',
  'planunit.partitions.day' = '2025-01-01..2025-02-25',
  'planunit.files' = '56',
  'planunit.rows' = '56000000',
  'planunit.column.event_id' = 'distinctCount=56000000, nullCount=0, min=0, max=55999980, avgLen=8, maxLen=8, size=224269280',
  'planunit.column.ts' = 'distinctCount=56000000, nullCount=0, min=2025-01-01 00:00:00.000000, max=2025-02-25 23:59:58.000000, avgLen=8, maxLen=8, size=468411700',
  'planunit.column.user_id' = 'distinctCount=5701640, nullCount=8400660, min=0, max=5999980, avgLen=8, maxLen=8, size=231574960',
  'planunit.column.session_id' = 'distinctCount=9194920, nullCount=0, avgLen=16, maxLen=16, size=227884640',
  'planunit.column.event_type' = 'distinctCount=6, nullCount=0, avgLen=5, maxLen=8, size=21331740',
  'planunit.column.country' = 'distinctCount=41, nullCount=0, avgLen=3, maxLen=3, size=42461940',
  'planunit.column.device' = 'distinctCount=3, nullCount=0, avgLen=6, maxLen=7, size=14308260',
  'planunit.column.product_id' = 'distinctCount=917760, nullCount=0, min=0, max=999980, avgLen=4, maxLen=4, size=224151640',
  'planunit.column.duration_ms' = 'distinctCount=3985, nullCount=0, min=0, max=3999, avgLen=4, maxLen=4, size=102211620',
  'planunit.column.url' = 'distinctCount=56000000, nullCount=0, avgLen=60, maxLen=64, size=1116342800',
  'planunit.column.user_agent' = 'distinctCount=198, nullCount=0, avgLen=95, maxLen=95, size=58066740',
  'planunit.column.payload' = 'distinctCount=53025780, nullCount=0, avgLen=90, maxLen=90, size=2445196800',
  'planunit.column.tags' = 'size=318423740',
  'planunit.column.day' = 'distinctCount=58, nullCount=0, min=2025-01-01, max=2025-02-25, avgLen=4, maxLen=4');

-- 184 MB in 56 partitions
CREATE TABLE `lake`.`orders` (
  `order_id` BIGINT,
  `user_id` BIGINT,
  `status` STRING,
  `store_id` INT,
  `amount` DECIMAL(12,2),
  `coupon` STRING,
  `created_at` TIMESTAMP,
  `note` STRING,
  `items` ARRAY<STRUCT<product_id: INT, quantity: INT>>,
  `day` DATE)
USING parquet
PARTITIONED BY (`day`)
LOCATION 's3a://lake/orders'
TBLPROPERTIES (
  'planunit.size' = '3865983180',
  'planunit.partitions.day' = '2025-01-01..2025-02-25',
  'planunit.files' = '56',
  'planunit.rows' = '22400000',
  'planunit.column.order_id' = 'distinctCount=20475680, nullCount=0, min=0, max=22399980, avgLen=8, maxLen=8, size=89692980',
  'planunit.column.user_id' = 'distinctCount=5673460, nullCount=0, min=0, max=5999980, avgLen=8, maxLen=8, size=106419560',
  'planunit.column.status' = 'distinctCount=5, nullCount=0, avgLen=9, maxLen=9, size=8577040',
  'planunit.column.store_id' = 'distinctCount=199, nullCount=0, min=0, max=199, avgLen=4, maxLen=4, size=23419680',
  'planunit.column.amount' = 'distinctCount=50113, nullCount=0, min=0.00, max=500.00, avgLen=8, maxLen=8, size=94672040',
  'planunit.column.coupon' = 'distinctCount=289, nullCount=20151500, avgLen=7, maxLen=7, size=6906740',
  'planunit.column.created_at' = 'distinctCount=22400000, nullCount=0, min=2025-01-01 00:00:00.000000, max=2025-02-25 23:59:55.000000, avgLen=8, maxLen=8, size=198150320',
  'planunit.column.note' = 'distinctCount=21663940, nullCount=0, avgLen=195, maxLen=195, size=2919082280',
  'planunit.column.items' = 'size=414836140',
  'planunit.column.day' = 'distinctCount=58, nullCount=0, min=2025-01-01, max=2025-02-25, avgLen=4, maxLen=4');

-- 35.6 MB
CREATE TABLE `lake`.`payments` (
  `payment_id` BIGINT,
  `order_id` BIGINT,
  `method` STRING,
  `paid` DOUBLE,
  `reference` STRING)
USING parquet
LOCATION 's3a://lake/payments'
TBLPROPERTIES (
  'planunit.size' = '747373800',
  'planunit.files' = '2',
  'planunit.rows' = '24000000',
  'planunit.column.payment_id' = 'distinctCount=21583600, nullCount=0, min=0, max=23999980, avgLen=8, maxLen=8, size=96099740',
  'planunit.column.order_id' = 'distinctCount=20475680, nullCount=0, min=0, max=22399980, avgLen=8, maxLen=8, size=120244760',
  'planunit.column.method' = 'distinctCount=4, nullCount=0, avgLen=6, maxLen=7, size=6103680',
  'planunit.column.paid' = 'distinctCount=49879, nullCount=0, min=0.0, max=500.0, avgLen=8, maxLen=8, size=115432900',
  'planunit.column.reference' = 'distinctCount=24000000, nullCount=0, avgLen=16, maxLen=16, size=409226340');

-- 79.6 MB
CREATE TABLE `lake`.`users` (
  `user_id` BIGINT,
  `email` STRING,
  `country` STRING,
  `city` STRING,
  `segment` STRING,
  `signup_date` DATE,
  `bio` STRING)
USING parquet
LOCATION 's3a://lake/users'
TBLPROPERTIES (
  'planunit.size' = '1668310800',
  'planunit.files' = '2',
  'planunit.rows' = '6000000',
  'planunit.column.user_id' = 'distinctCount=5761140, nullCount=0, min=0, max=5999980, avgLen=8, maxLen=8, size=24025900',
  'planunit.column.email' = 'distinctCount=6000000, nullCount=0, avgLen=31, maxLen=35, size=80883520',
  'planunit.column.country' = 'distinctCount=41, nullCount=0, avgLen=3, maxLen=3, size=4533040',
  'planunit.column.city' = 'distinctCount=38160, nullCount=0, avgLen=9, maxLen=9, size=8626920',
  'planunit.column.segment' = 'distinctCount=5, nullCount=0, avgLen=6, maxLen=8, size=2277880',
  'planunit.column.signup_date' = 'distinctCount=1771, nullCount=0, min=2020-01-01, max=2024-12-04, avgLen=4, maxLen=4, size=8565100',
  'planunit.column.bio' = 'distinctCount=5914660, nullCount=0, avgLen=263, maxLen=263, size=1538999680');

-- 27 MB
CREATE TABLE `lake`.`sessions` (
  `visit_id` BIGINT,
  `user_id` BIGINT,
  `started_at` TIMESTAMP,
  `seconds` INT,
  `channel` STRING)
USING parquet
CLUSTERED BY (`user_id`) SORTED BY (`user_id`) INTO 16 BUCKETS
LOCATION 's3a://lake/sessions'
TBLPROPERTIES (
  'planunit.size' = '565850320',
  'planunit.files' = '16',
  'planunit.rows' = '30000000',
  'planunit.column.visit_id' = 'distinctCount=27815960, nullCount=0, min=0, max=29999980, avgLen=8, maxLen=8, size=148949180',
  'planunit.column.user_id' = 'distinctCount=5744020, nullCount=0, min=0, max=5999980, avgLen=8, maxLen=8, size=66419800',
  'planunit.column.started_at' = 'distinctCount=27893820, nullCount=0, min=2025-01-01 00:00:00.000000, max=2025-02-25 23:59:56.000000, avgLen=8, maxLen=8, size=294764060',
  'planunit.column.seconds' = 'distinctCount=1858, nullCount=0, min=0, max=1799, avgLen=4, maxLen=4, size=43695120',
  'planunit.column.channel' = 'distinctCount=8, nullCount=0, avgLen=8, maxLen=8, size=11398480');

-- 3.61 MB
CREATE TABLE `lake`.`scores` (
  `user_id` BIGINT,
  `churn` DOUBLE,
  `tier` INT)
USING parquet
CLUSTERED BY (`user_id`) SORTED BY (`user_id`) INTO 16 BUCKETS
LOCATION 's3a://lake/scores'
TBLPROPERTIES (
  'planunit.size' = '75740360',
  'planunit.files' = '16',
  'planunit.rows' = '6000000',
  'planunit.column.user_id' = 'distinctCount=5761140, nullCount=0, min=0, max=5999980, avgLen=8, maxLen=8, size=24388920',
  'planunit.column.churn' = 'distinctCount=300000, nullCount=0, min=0.0000035102659504682165, max=0.9999961999167456, avgLen=8, maxLen=8, size=48013100',
  'planunit.column.tier' = 'distinctCount=10, nullCount=0, min=0, max=9, avgLen=4, maxLen=4, size=3045220');

-- 7.01 MB
CREATE TABLE `lake`.`products` (
  `product_id` INT,
  `category` STRING,
  `brand` STRING,
  `price` DECIMAL(8,2),
  `title` STRING,
  `description` STRING)
USING parquet
LOCATION 's3a://lake/products'
TBLPROPERTIES (
  'planunit.size' = '147071960',
  'planunit.files' = '1',
  'planunit.rows' = '1000000',
  'planunit.column.product_id' = 'distinctCount=917760, nullCount=0, min=0, max=999980, avgLen=4, maxLen=4, size=4002200',
  'planunit.column.category' = 'distinctCount=30, nullCount=0, avgLen=10, maxLen=10, size=633100',
  'planunit.column.brand' = 'distinctCount=50860, nullCount=0, avgLen=9, maxLen=9, size=1733560',
  'planunit.column.price' = 'distinctCount=18561, nullCount=0, min=0.00, max=200.00, avgLen=8, maxLen=8, size=4002640',
  'planunit.column.title' = 'distinctCount=1000000, nullCount=0, avgLen=20, maxLen=24, size=9996300',
  'planunit.column.description' = 'distinctCount=996980, nullCount=0, avgLen=144, maxLen=144, size=126636120');

-- 1.36 KB
CREATE TABLE `lake`.`countries` (
  `country` STRING,
  `name` STRING,
  `region` STRING)
USING parquet
LOCATION 's3a://lake/countries'
TBLPROPERTIES (
  'planunit.size' = '1389',
  'planunit.files' = '1',
  'planunit.rows' = '40',
  'planunit.column.country' = 'distinctCount=40, nullCount=0, avgLen=3, maxLen=3, size=198',
  'planunit.column.name' = 'distinctCount=38, nullCount=0, avgLen=10, maxLen=10, size=245',
  'planunit.column.region' = 'distinctCount=5, nullCount=0, avgLen=7, maxLen=7, size=103');

-- 3.12 KB
CREATE TABLE `lake`.`stores` (
  `store_id` INT,
  `name` STRING,
  `country` STRING,
  `format` BIGINT)
USING parquet
LOCATION 's3a://lake/stores'
TBLPROPERTIES (
  'planunit.size' = '3199',
  'planunit.files' = '1',
  'planunit.rows' = '200',
  'planunit.column.store_id' = 'distinctCount=199, nullCount=0, min=0, max=199, avgLen=4, maxLen=4, size=831',
  'planunit.column.name' = 'distinctCount=200, nullCount=0, avgLen=9, maxLen=9, size=944',
  'planunit.column.country' = 'distinctCount=41, nullCount=0, avgLen=3, maxLen=3, size=267',
  'planunit.column.format' = 'distinctCount=4, nullCount=0, min=0, max=3, avgLen=8, maxLen=8, size=84');

-- 2.88 KB
CREATE TABLE `lake`.`calendar` (
  `day` DATE,
  `week` INT,
  `weekday` INT)
USING parquet
LOCATION 's3a://lake/calendar'
TBLPROPERTIES (
  'planunit.size' = '2953',
  'planunit.files' = '1',
  'planunit.rows' = '364',
  'planunit.column.day' = 'distinctCount=353, nullCount=0, min=2025-01-01, max=2025-12-30, avgLen=4, maxLen=4, size=1487',
  'planunit.column.week' = 'distinctCount=52, nullCount=0, min=1, max=52, avgLen=4, maxLen=4, size=500',
  'planunit.column.weekday' = 'distinctCount=7, nullCount=0, min=0, max=6, avgLen=4, maxLen=4, size=116');

-- 4.39 KB
CREATE TABLE `lake`.`promotions` (
  `coupon` STRING,
  `store_id` INT,
  `starts` DATE,
  `ends` DATE,
  `discount` INT)
USING parquet
LOCATION 's3a://lake/promotions'
TBLPROPERTIES (
  'planunit.size' = '4495',
  'planunit.files' = '1',
  'planunit.rows' = '300',
  'planunit.column.coupon' = 'distinctCount=289, nullCount=0, avgLen=7, maxLen=7, size=1243',
  'planunit.column.store_id' = 'distinctCount=199, nullCount=0, min=0, max=199, avgLen=4, maxLen=4, size=1077',
  'planunit.column.starts' = 'distinctCount=52, nullCount=0, min=2025-01-01, max=2025-02-19, avgLen=4, maxLen=4, size=354',
  'planunit.column.ends' = 'distinctCount=53, nullCount=0, min=2025-01-07, max=2025-02-25, avgLen=4, maxLen=4, size=354',
  'planunit.column.discount' = 'distinctCount=20, nullCount=0, min=5, max=24, avgLen=4, maxLen=4, size=179');

-- 2.06 KB
CREATE TABLE `lake`.`bands` (
  `band` INT,
  `low` INT,
  `high` INT)
USING parquet
LOCATION 's3a://lake/bands'
TBLPROPERTIES (
  'planunit.size' = '2111',
  'planunit.files' = '1',
  'planunit.rows' = '100',
  'planunit.column.band' = 'distinctCount=99, nullCount=0, min=0, max=99, avgLen=4, maxLen=4, size=431',
  'planunit.column.low' = 'distinctCount=100, nullCount=0, min=0, max=3960, avgLen=4, maxLen=4, size=431',
  'planunit.column.high' = 'distinctCount=98, nullCount=0, min=39, max=3999, avgLen=4, maxLen=4, size=431');
