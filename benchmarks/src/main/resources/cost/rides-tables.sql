-- Ride hailing: six weeks of trips by day, and of the offers that drivers got for them.
-- exp(rand() * ln(n)) follows Zipf's law, and exp(randn()) is log-normal.

CREATE TABLE trips USING parquet PARTITIONED BY (day) LOCATION '${tables}/trips' AS
SELECT id AS trip_id,
  CAST(2000 * exp(rand(1) * ln(751)) - 2000 AS BIGINT) AS rider_id,
  IF(status = 'no_driver', NULL, pmod(CAST(pow(rand(2), 2) * 150000 AS BIGINT) * 7919, 150000)) AS driver_id,
  city_id,
  concat('K', CAST(sqrt(city_id) AS INT)) AS country,
  city_id * 50 + CAST(exp(rand(3) * ln(51)) AS INT) - 1 AS zone_id,
  CASE WHEN p < 0.74 THEN 'economy' WHEN p < 0.88 THEN 'comfort' WHEN p < 0.96 THEN 'pool' WHEN p < 0.995 THEN 'van' ELSE 'luxury' END AS product,
  status,
  IF(status LIKE '%cancelled', concat('reason', CAST(exp(rand(4) * ln(20)) AS INT)), NULL) AS cancel_reason,
  IF(rand(5) < 0.82, '', concat('RIDE', CAST(exp(rand(6) * ln(2000)) AS INT))) AS promo_code,
  IF(rand(7) < 0.7, 0, 1 + CAST(pow(rand(8), 3) * 30000 AS INT)) AS company_id,
  round(km, 2) AS distance_km,
  CAST(120 + km * (90 + rand(9) * 120) AS INT) AS seconds,
  CAST(2.5 + km * (1 + rand(10)) AS DECIMAL(10, 2)) AS fare,
  IF(status = 'completed' AND rand(11) < 0.25, CAST(exp(0.7 + 0.6 * randn(12)) AS DECIMAL(8, 2)), NULL) AS tip,
  timestamp_seconds(1748822400 + id * 86400 DIV 80000) AS requested_at,
  concat('{"surge":', IF(rand(13) < 0.8, 1.0, round(1 + rand(14) * 2, 1)), ',"currency":"cur', CAST(sqrt(city_id) AS INT),
    '","payment":{"method":"m', CAST(exp(rand(15) * ln(7)) AS INT), '","token":"', hex(xxhash64(id)), '"},"toll":', id % 7,
    ',"app":"5.', CAST(rand(16) * 40 AS INT), '"}') AS pricing,
  transform(sequence(1, 1 + CAST(least(km, 30) / 2 AS INT)), n -> city_id * 50 + pmod(hash(id, n), 50)) AS zones_crossed,
  concat(sha2(CAST(id AS STRING), 512), base64(unhex(sha2(CAST(-id AS STRING), 384)))) AS route,
  date_add(DATE '2025-06-02', CAST(id DIV 80000 AS INT)) AS day
FROM (
  SELECT *, CASE WHEN s < 0.9 THEN 'completed' WHEN s < 0.955 THEN 'rider_cancelled' WHEN s < 0.975 THEN 'driver_cancelled' WHEN s < 0.9995 THEN 'no_driver' ELSE 'disputed' END AS status
  FROM (SELECT id, rand(17) AS s, rand(18) AS p, exp(1.5 + 0.9 * randn(19)) AS km, CAST(exp(rand(20) * ln(401)) AS INT) AS city_id FROM range(0, 3360000, 1, 42)));

CREATE TABLE offers USING parquet PARTITIONED BY (day) LOCATION '${tables}/offers' AS
SELECT id AS offer_id,
  id DIV 130000 * 80000 + pmod(CAST(pow(rand(21), 1.3) * 80000 AS BIGINT) * 7919, 80000) AS trip_id,
  pmod(CAST(pow(rand(22), 2) * 150000 AS BIGINT) * 7919, 150000) AS driver_id,
  response,
  IF(response = 'expired', NULL, CAST(exp(7.5 + 0.8 * randn(23)) AS INT)) AS response_ms,
  CAST(exp(5.3 + 0.7 * randn(24)) AS INT) AS eta_seconds,
  round(40 + rand(25) * 15, 5) AS latitude,
  round(rand(26) * 25, 5) AS longitude,
  CAST(exp(2 + 0.8 * randn(27)) AS DECIMAL(20, 6)) AS payout,
  IF(rand(28) < 0.4, 'unknown', concat('device-', hex(hash(CAST(rand(29) * 400000 AS INT))))) AS device_id,
  timestamp_seconds(1748822400 + id * 86400 DIV 130000) AS sent_at,
  date_add(DATE '2025-06-02', CAST(id DIV 130000 AS INT)) AS day
FROM (
  SELECT id, CASE WHEN r < 0.6 THEN 'accepted' WHEN r < 0.85 THEN 'declined' WHEN r < 0.998 THEN 'expired' ELSE 'failed' END AS response
  FROM (SELECT id, rand(30) AS r FROM range(0, 5460000, 1, 42)));

CREATE TABLE riders USING parquet LOCATION '${tables}/riders' AS
SELECT id AS rider_id,
  city_id AS home_city_id,
  concat('K', CAST(sqrt(city_id) AS INT)) AS country,
  CASE WHEN id < 20000 THEN 'platinum' WHEN id < 150000 THEN 'gold' ELSE 'basic' END AS tier,
  date_add(DATE '2018-01-01', CAST(sqrt(rand(41)) * 2700 AS INT)) AS joined,
  IF(rand(42) < 0.75, NULL, CAST(exp(rand(43) * ln(1500000)) AS BIGINT)) AS referred_by,
  round(5 - exp(-1.5 + 0.6 * randn(44)), 2) AS rating,
  concat('+', 10 + city_id % 80, ' (', id % 900 + 100, ') ', pmod(hash(id), 9000000) + 1000000) AS phone,
  concat('Home is ', md5(CAST(id AS STRING)), ', work is ', sha2(CAST(id AS STRING), 256)) AS saved_places
FROM (SELECT id, CAST(exp(rand(45) * ln(401)) AS INT) AS city_id FROM range(0, 1500000, 1, 2));

CREATE TABLE drivers USING parquet LOCATION '${tables}/drivers' AS
SELECT id AS driver_id,
  concat('Driver ', hex(hash(id))) AS name,
  IF(rand(51) < 0.6, 0, CAST(exp(rand(52) * ln(3000)) AS INT)) AS fleet_id,
  rand(53) < 0.96 AS active,
  round(5 - exp(-1.4 + 0.5 * randn(54)), 2) AS rating,
  concat('Happy to drive you. ', sha2(CAST(id AS STRING), 512), sha2(CAST(-id AS STRING), 512), sha2(CAST(id * 3 AS STRING), 512)) AS profile
FROM range(0, 150000, 1, 1);

CREATE TABLE vehicles USING parquet LOCATION '${tables}/vehicles' AS
SELECT id AS driver_id,
  n = 1 AS is_current,
  concat('make', CAST(exp(pmod(hash(id, n), 1000) / 1000 * ln(60)) AS INT)) AS make,
  2025 - n - pmod(hash(n, id), 8) AS built,
  hex(hash(id, n, 1)) AS plate
FROM (SELECT id, CAST(exp(rand(61) * ln(12)) AS INT) AS owned FROM range(0, 150000, 1, 1))
LATERAL VIEW explode(sequence(1, owned)) AS n;

CREATE TABLE tickets USING parquet LOCATION '${tables}/tickets' AS
SELECT id AS ticket_id,
  CAST(200 * exp(rand(71) * ln(7501)) - 200 AS BIGINT) AS rider_id,
  IF(rand(72) < 0.35, NULL, CAST(rand(73) * 3360000 AS BIGINT)) AS trip_id,
  concat('topic', CAST(exp(rand(74) * ln(40)) AS INT)) AS topic,
  IF(rand(75) < 0.8, 0, CAST(exp(2 + randn(76)) AS DECIMAL(8, 2))) AS refund,
  timestamp_seconds(1748822400 + CAST(rand(77) * 3628800 AS INT)) AS opened_at,
  concat('Hello, about booking ', sha2(CAST(id AS STRING), 256), repeat(' I waited for a long time and was charged twice.', 1 + CAST(exp(randn(78)) AS INT)),
    ' Call me on ', pmod(hash(id), 9000000) + 1000000) AS body
FROM range(0, 700000, 1, 2);

CREATE TABLE zones USING parquet LOCATION '${tables}/zones' AS
SELECT CAST(id AS INT) AS zone_id,
  CAST(id DIV 50 AS INT) AS city_id,
  CASE WHEN id % 50 = 0 THEN 'centre' WHEN id % 50 = 7 THEN 'airport' ELSE 'suburb' END AS kind,
  concat('Zone ', id) AS name
FROM range(50, 20050, 1, 1);

CREATE TABLE cities USING parquet LOCATION '${tables}/cities' AS
SELECT CAST(id AS INT) AS city_id,
  concat('City ', id) AS name,
  concat('K', CAST(sqrt(id) AS INT)) AS country,
  CAST(0.15 + id % 10 / 100 AS DECIMAL(4, 2)) AS commission
FROM range(1, 401, 1, 1);

CREATE TABLE promotions USING parquet LOCATION '${tables}/promotions' AS
SELECT IF(id < 20, '', concat('RIDE', id DIV 20)) AS promo_code,
  concat('K', 1 + id % 20) AS country,
  IF(id < 20, 'none', concat('campaign', id DIV 20 % 60)) AS campaign,
  IF(id < 20, 0, CAST(5 + id % 30 AS INT)) AS percent_off
FROM range(0, 40000, 1, 1);
